"""Writing down how a table ended."""

from collections.abc import Sequence

from games.tournaments.models import Table, TableSeat
from games.tournaments.models.rounds import SettledBy


def with_results(
    table: Table, settled_by: SettledBy, places: Sequence[int], scores: Sequence[int]
) -> Table:
    """Fill in its seats, in memory. Those who forfeited come last, and the others move up."""
    seats = table.seats.all()
    standing = [places[seat.number] for seat in seats if not seat.forfeited]
    for seat in seats:
        ahead = [place for place in standing if seat.forfeited or place < places[seat.number]]
        seat.place, seat.score = len(ahead) + 1, scores[seat.number]
    table.settled_by = settled_by
    return table


def level_results(table: Table, settled_by: SettledBy) -> Table:
    """For a table that was never played out."""
    size = len(table.seats.all())
    return with_results(table, settled_by, [1] * size, [0] * size)


def store_results(tables: Sequence[Table]) -> None:
    seats = [seat for table in tables for seat in table.seats.all()]
    TableSeat.objects.bulk_update(seats, ["place", "score", "forfeited"])
    Table.objects.bulk_update(tables, ["settled_by"])
