"""What people do to entries: enter, invite, add a bot, check in, withdraw and remove."""

from uuid import UUID

from django.db import transaction

from accounts.locks import lock_if_active
from accounts.models import User
from games.bots.levels import Level
from games.lobby.blocks import blocks_among
from games.lobby.problems import player_unavailable
from games.matches import clock
from games.tournaments import access, entries, limits, news, windows
from games.tournaments.hosting import audit
from games.tournaments.models import Entry, EntryStatus, Status, Tournament
from games.tournaments.models.entries import TAKING_PART
from games.tournaments.models.tournaments import OPEN
from games.tournaments.problems import NOT_ENTERED, TOO_MANY_ENTRIES, check_status
from games.tournaments.running import leave
from project.api.problems import FORBIDDEN, Problem, invalid

_LEAVING: dict[str, EntryStatus] = {
    EntryStatus.INVITED: EntryStatus.DECLINED,
    EntryStatus.WAITING: EntryStatus.WITHDRAWN,
    EntryStatus.ENTERED: EntryStatus.WITHDRAWN,
}


@transaction.atomic
def enter(*, tournament_id: UUID, user: User, code: str | None) -> tuple[Entry, bool]:
    """The user's entry, and whether this changed it. Also accepts an invitation."""
    tournament = access.lock_tournament(tournament_id)
    check_status(tournament, *OPEN)
    entry = tournament.entries.filter(user=user).first()
    if entry is None:
        _check_invited(tournament, user, code)
        entry = _new_entry(tournament)
    elif entry.status == EntryStatus.ENTERED or (
        entry.status == EntryStatus.WAITING and tournament.status == Status.REGISTRATION
    ):
        return entry, False
    return entries.admit(tournament, entry, user), True


def _check_invited(tournament: Tournament, user: User, code: str | None) -> None:
    if not access.is_invited(tournament, user, code):
        raise Problem(FORBIDDEN, "This tournament is by invitation.")


def _new_entry(tournament: Tournament, **fields: object) -> Entry:
    number = entries.check_room(tournament, 1)
    return Entry(tournament=tournament, number=number, created_at=clock.now().wall, **fields)


@transaction.atomic
def invite(*, tournament_id: UUID, host: User, user: User) -> tuple[Entry, bool]:
    """The user's entry, and whether it is new. Someone who has declined is not asked again."""
    tournament = access.lock_hosted(tournament_id, host)
    windows.check_takes_entries(tournament)
    if entry := tournament.entries.filter(user=user).first():
        return entry, False
    is_blocked = any(blocks_among([user.id, each]) for each in {host.id, tournament.organiser_id})
    if lock_if_active(user) is None or is_blocked:
        raise player_unavailable()
    entry = _new_entry(tournament, user=user, status=EntryStatus.INVITED)
    entry.save()
    news.tell_user(tournament, user, "invited", sender=host)
    return entry, True


@transaction.atomic
def add_bot(*, tournament_id: UUID, host: User, level: Level) -> Entry:
    tournament = access.lock_hosted(tournament_id, host)
    entry = _new_entry(tournament, bot=level.value, checked_in=True)
    if tournament.rated:
        raise invalid({"bot": "A rated tournament has no bots."})
    if tournament.entries.exclude(bot="").count() >= limits.MOST_BOTS:
        raise Problem(TOO_MANY_ENTRIES, f"A tournament holds {limits.MOST_BOTS} bots at most.")
    entry.status, entry.admitted_at = entries.status_on_arrival(tournament), entry.created_at
    entry.save()
    return entry


@transaction.atomic
def check_in(*, tournament_id: UUID, user: User, entry_id: UUID | None) -> Entry:
    tournament, entry = _lock_entry(tournament_id, user, entry_id)
    windows.check_check_in_open(tournament, None if entry_id else clock.now().wall)
    if entry.status not in TAKING_PART:
        raise Problem(NOT_ENTERED, f"This entry is {entry.get_status_display().lower()}.")
    entry.checked_in = True
    entry.save(update_fields=["checked_in"])
    return entry


@transaction.atomic
def withdraw(*, tournament_id: UUID, user: User, entry_id: UUID | None) -> Entry:
    """Doing it again changes nothing."""
    tournament, entry = _lock_entry(tournament_id, user, entry_id)
    check_status(tournament, *OPEN)
    if entry.user_id != user.id and entry.status in _LEAVING:
        audit(tournament, user, "withdraw_entry", entry=str(entry.id))
    take_out(tournament, entry)
    entry.refresh_from_db()
    return entry


def take_out(tournament: Tournament, entry: Entry) -> None:
    """Under the lock of a tournament that has not ended."""
    if tournament.status == Status.RUNNING and entry.status == EntryStatus.ENTERED:
        leave(tournament, entry, EntryStatus.WITHDRAWN)
    elif entry.status in _LEAVING:
        entry.status, entry.checked_in = _LEAVING[entry.status], False
        entry.save(update_fields=["status", "checked_in"])
        if tournament.status == Status.REGISTRATION:
            entries.fill_places(tournament)


@transaction.atomic
def remove(*, tournament_id: UUID, host: User, entry_id: UUID) -> None:
    """An unclaimed name may go at any time, since its owner may ask for it to be erased."""
    tournament = access.lock_hosted(tournament_id, host)
    entry = access.entry_in(tournament, entry_id)
    if entry.user_id or entry.bot:
        check_status(tournament, Status.REGISTRATION)
    audit(tournament, host, "remove_entry", entry=str(entry.id))
    entry.delete()
    if tournament.status == Status.REGISTRATION:
        entries.fill_places(tournament)


def _lock_entry(tournament_id: UUID, user: User, entry_id: UUID | None) -> tuple[Tournament, Entry]:
    """The user's own entry, or the one that a host names."""
    if entry_id:
        tournament = access.lock_hosted(tournament_id, user)
        return tournament, access.entry_in(tournament, entry_id)
    tournament = access.lock_tournament(access.visible_tournament(tournament_id, user).id)
    entry = tournament.entries.filter(user=user).first()
    if entry is None:
        raise Problem(NOT_ENTERED, "You have not entered this tournament.")
    return tournament, entry
