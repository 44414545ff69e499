"""Finding other players."""

from accounts import names
from accounts.models import User
from project.api.problems import NOT_FOUND, Problem


def user_named(username: str) -> User:
    """The active user with this name, in any letter case. Never matches an e-mail address."""
    name = names.normalize(username.strip())
    users = User.objects.filter(username_key=names.username_key(name), is_active=True)
    # A name from a path is unchecked, and PostgreSQL refuses a NUL.
    user = users.first() if names.is_well_formed(name) else None
    if user is None:
        raise Problem(NOT_FOUND, "No player has this name.")
    return user
