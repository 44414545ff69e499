from collections.abc import Collection
from uuid import UUID

from games.notifications.models import Inbox


def locked_inbox(user_id: UUID) -> Inbox:
    """Made on first use. Nothing that holds this lock goes on to lock a user or a match."""
    return Inbox.objects.select_for_update(no_key=True).get_or_create(user_id=user_id)[0]


def locked_inboxes(user_ids: Collection[UUID]) -> dict[UUID, Inbox]:
    """The same for many, made and locked in the order of their ids."""
    inboxes = Inbox.objects.filter(user__in=user_ids).order_by("user_id")
    missing = sorted(set(user_ids) - set(inboxes.values_list("user", flat=True)))
    Inbox.objects.bulk_create((Inbox(user_id=each) for each in missing), ignore_conflicts=True)
    return {inbox.user_id: inbox for inbox in inboxes.select_for_update(no_key=True)}
