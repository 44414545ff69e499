"""A browser's view of the dashboard, without the browser."""

from django.conf import settings
from django.test import Client

from accounts.staff import sessions
from tests.support import new_user


class Visitor(Client):
    """Keeps cookies. A path with no leading slash is under /admin/: `visitor.get("staff/")`."""

    user = token = None

    def generic(self, method, path, *args, **kwargs):
        if not path.startswith(("/", "http")):
            path = f"/admin/{path}"
        return super().generic(method, path, *args, **kwargs)


def visiting(user, **options):
    """A visitor with a session for `user`. That of a player opens nothing."""
    visitor = Visitor(**options)
    visitor.user, visitor.token = user, sessions.open_session(user)
    session = visitor.session
    sessions.remember(session, visitor.token)
    session.save()
    visitor.cookies[settings.SESSION_COOKIE_NAME] = session.session_key
    return visitor


def staff(role, username=None, **details):
    """A visitor signed in as a new user, who is its `user`. The role "" makes a player."""
    return visiting(new_user(username, role=role, **details))


def is_sent_to_sign_in(response):
    return response.status_code == 302 and response["Location"].startswith("/admin/login/")
