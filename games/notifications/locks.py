from uuid import UUID

from games.notifications.models import Inbox


def locked_inbox(user_id: UUID) -> Inbox:
    """Made on first use. Nothing that holds this lock goes on to lock a user or a match."""
    return Inbox.objects.select_for_update(no_key=True).get_or_create(user_id=user_id)[0]
