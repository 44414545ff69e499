"""Taking an entrant out of a running tournament."""

from games.matches.actions import remove_seat
from games.matches.models import AbortReason
from games.matches.writer import Writer
from games.tournaments.models import Entry, EntryStatus, TableSeat, Tournament
from games.tournaments.running.tables import change_matches, stop
from games.tournaments.running.waking import look_again


def leave(tournament: Tournament, entry: Entry, status: EntryStatus) -> None:
    """Forfeit the entry's open tables, and pair it no more. Its settled results stand."""
    entry.status = status
    entry.save(update_fields=["status"])
    seats = entry.seats.filter(table__settled_by="").select_related("table")
    for seat in seats.order_by("table__match"):
        _give_up(seat, keeps_result=status != EntryStatus.DISQUALIFIED)
    look_again(tournament)


def _give_up(seat: TableSeat, *, keeps_result: bool) -> None:
    def remove(writer: Writer) -> None:
        # One who played the match to its end is not punished for leaving ahead of the worker.
        if writer.match.is_over and keeps_result and seat.roll_call_id is None:
            seat.forfeited = False
        remove_seat(writer, seat.number)

    seat.forfeited = True
    if seat.table.match_id is not None:
        change_matches([seat.table.match_id], remove)
    if seat.roll_call_id is not None:
        change_matches([seat.roll_call_id], lambda writer: stop(writer, AbortReason.CANCELLED))
    seat.save(update_fields=["forfeited"])
