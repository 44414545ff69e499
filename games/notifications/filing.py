"""Putting news in inboxes, in a fixed number of queries for any number of notices."""

from collections.abc import Sequence
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Count
from django.db.models.functions import Now
from django.utils import timezone

from accounts.models import User
from games.notifications import delivery
from games.notifications.locks import locked_inboxes
from games.notifications.models import Inbox, Notification
from games.notifications.notices import Kind, Notice
from project.wakeups import wake

MOST_KEPT = 500

#: Turns that follow each other this closely are being played live, whatever the clock.
LIVE_PLAY = timedelta(minutes=5)

FRIEND_REQUESTS_APART = timedelta(days=1)


@transaction.atomic
def store(notices: Sequence[Notice]) -> None:
    """Put each in its inbox once, and queue its e-mail and pushes in the same commit."""
    if not notices:
        return
    inboxes = locked_inboxes({notice.user_id for notice in notices})
    # Read under the locks, so that nothing lands after a closed account's inbox was emptied.
    open_accounts = User.objects.filter(id__in=inboxes, closed_at=None)
    mailed = dict(open_accounts.values_list("id", "email_verified"))
    fresh = _fresh([notice for notice in notices if notice.user_id in mailed])
    live = _clear_earlier_turns(fresh)
    rows = Notification.objects.bulk_create(_row(each, inboxes[each.user_id]) for each in fresh)
    grown = [inboxes[user_id] for user_id in {notice.user_id for notice in fresh}]
    Inbox.objects.bulk_create(
        grown, update_conflicts=True, unique_fields=["user"], update_fields=["seq"]
    )
    _trim([inbox.user_id for inbox in grown if inbox.seq > MOST_KEPT])
    delivery.queue_pushes(rows, inboxes)
    for row in rows:
        if mailed[row.user_id]:
            # A player who is at the table moves before the e-mail is due, and it is never sent.
            is_live = row.turn_seq is not None and (row.user_id, row.match_id) in live
            delay = LIVE_PLAY if is_live else timedelta()
            delivery.queue_email(row, inboxes[row.user_id], delay=delay)
    wake(*(f"user:{inbox.user_id}" for inbox in grown))


def _fresh(notices: list[Notice]) -> list[Notice]:
    held = Notification.objects.filter(
        user__in={notice.user_id for notice in notices}, key__in={notice.key for notice in notices}
    )
    seen, fresh = set(held.values_list("user", "key")), []
    for notice in notices:
        is_request = notice.kind == Kind.FRIEND_REQUEST
        name = (notice.user_id, f"request:{notice.data['from']}" if is_request else notice.key)
        if seen.isdisjoint({name, (notice.user_id, notice.key)}) and not _is_nagging(notice):
            seen.add(name)
            fresh.append(notice)
    return fresh


def _is_nagging(notice: Notice) -> bool:
    """Or asking, taking it back and asking again would send an e-mail each time."""
    if notice.kind != Kind.FRIEND_REQUEST:
        return False
    return Notification.objects.filter(
        user_id=notice.user_id,
        kind=notice.kind,
        sender_id=notice.data["from"],
        created_at__gt=Now() - FRIEND_REQUESTS_APART,
    ).exists()


def _clear_earlier_turns(notices: list[Notice]) -> set[tuple[UUID, UUID | None]]:
    """Delete each user's notices of the match's earlier turns. Gives those who had a recent one."""
    turns = {(each.user_id, each.match_id): each.turn_seq for each in notices if each.turn_seq}
    held = Notification.objects.filter(
        match__in={match_id for _, match_id in turns}, turn_seq__isnull=False
    )
    live: set[tuple[UUID, UUID | None]] = set()
    earlier, recently = [], timezone.now() - LIVE_PLAY
    for row in held.values_list("id", "user", "match", "turn_seq", "created_at", named=True):
        if (row.turn_seq or 0) < turns.get((row.user, row.match), 0):
            earlier.append(row.id)
            if row.created_at > recently:
                live.add((row.user, row.match))
    Notification.objects.filter(id__in=earlier).delete()
    return live


def _row(notice: Notice, inbox: Inbox) -> Notification:
    inbox.seq += 1
    return Notification(
        user_id=notice.user_id,
        seq=inbox.seq,
        key=notice.key,
        kind=notice.kind,
        match_id=notice.match_id,
        turn_seq=notice.turn_seq,
        sender_id=notice.data.get("from"),
        data=notice.data,
    )


def _trim(user_ids: list[UUID]) -> None:
    counts = Notification.objects.filter(user__in=user_ids).values("user").annotate(held=Count("*"))
    for user_id in counts.filter(held__gt=MOST_KEPT).values_list("user", flat=True):
        held = Notification.objects.filter(user_id=user_id).order_by("-seq")
        held.filter(seq__lte=held.values("seq")[MOST_KEPT : MOST_KEPT + 1]).delete()
