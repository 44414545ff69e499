"""When one may enter, and when check in."""

from datetime import datetime

from games.tournaments import formats
from games.tournaments.models import EntryStatus, Round, Status, TableSeat, Tournament
from games.tournaments.problems import CHECK_IN_CLOSED, REGISTRATION_CLOSED, check_status
from project.api.fields import rfc3339
from project.api.problems import WRONG_STATUS, Problem


def planned_rounds(tournament: Tournament) -> int:
    """The first round's field decides it. Until that is paired, those who have entered do."""
    seats = TableSeat.objects.filter(table__round__tournament=tournament, table__round__number=1)
    field = seats.count() or tournament.entries.filter(status=EntryStatus.ENTERED).count()
    return formats.planned_rounds(tournament.plan, field) if field > 1 else 0


def check_takes_entries(tournament: Tournament) -> None:
    """Before the start; or with late entry, while there is a round left to pair."""
    if tournament.status != Status.RUNNING or not tournament.late_entry:
        check_status(tournament, Status.REGISTRATION)
    elif Round.objects.filter(tournament=tournament, number=planned_rounds(tournament)).exists():
        raise Problem(WRONG_STATUS, "The last round has begun.")


def check_registration_open(tournament: Tournament, now: datetime) -> None:
    check_takes_entries(tournament)
    opens, closes = tournament.registration_opens_at, tournament.registration_closes_at
    if opens and now < opens and tournament.status == Status.REGISTRATION:
        raise Problem(REGISTRATION_CLOSED, f"Registration opens at {rfc3339(opens)}.")
    if closes and now >= closes:
        raise Problem(REGISTRATION_CLOSED, f"Registration closed at {rfc3339(closes)}.")


def check_check_in_open(tournament: Tournament, now: datetime | None) -> None:
    """With no `now`, for a host, who need not wait for the opening."""
    check_status(tournament, Status.REGISTRATION)
    opens = tournament.check_in_opens_at
    if not tournament.check_in:
        raise Problem(CHECK_IN_CLOSED, "This tournament has no check-in.")
    if now and opens and now < opens:
        raise Problem(CHECK_IN_CLOSED, f"Check-in opens at {rfc3339(opens)}.")
