"""Where a knockout's entrants sit. Neighbouring tables feed the same table of the next round."""

from collections import Counter

from games.tournaments.formats.seating import Tables, lineup_of, seat_in_order, table_sizes
from games.tournaments.formats.values import Plan


def first_tables(plan: Plan, by_seed: list[int]) -> Tables:
    return [[by_seed[rank] for rank in table] for table in _layout(plan, len(by_seed))]


def later_tables(plan: Plan, lineup: list[int], byes: Counter[int]) -> Tables:
    """Seat those who advanced, in the order of the tables that they came from."""
    sizes = [len(table) for table in _layout(plan, len(lineup))]
    if 1 in sizes:
        # Only tables of two leave a bye. One at an even position splits no pair of neighbours.
        planned = 2 * sizes.index(1)
        position = min(
            range(len(lineup)), key=lambda at: (byes[lineup[at]], at % 2, abs(at - planned))
        )
        tables = seat_in_order(lineup[:position] + lineup[position + 1 :], [2] * (len(sizes) - 1))
        tables.insert(position // 2, [lineup[position]])
        return tables
    return seat_in_order(lineup, sizes)


def _layout(plan: Plan, field: int) -> Tables:
    return _draw(field, plan.table_size, feeders=max(2, plan.table_size // plan.advancing))


def _draw(field: int, size: int, feeders: int) -> Tables:
    """Tables of ranks from 0, with the best at one end and the second best at the other.

    It is drawn backwards: the tables are ordered as their favourites would sit in the next round.
    """
    if field <= size:
        return [[0, *range(2, field), 1]]
    tables = _snake(field, size)
    favourites = lineup_of(_draw(len(tables), feeders, feeders))
    ordered = [tables[rank] for rank in favourites]
    ordered[-1].reverse()
    return ordered


def _snake(field: int, size: int) -> Tables:
    """Deal the ranks to and fro, so that the tables are of like strength."""
    count = len(table_sizes(field, size))
    tables = [[rank] for rank in range(count)]
    dealt_to = tables.copy()
    if size == 2 and field % 2:
        # A later bye is worth more, so those are kept for the better seeds.
        del dealt_to[_byes_to_come(count)]
    for start in range(count, field, count):
        dealt_to.reverse()
        for table, rank in zip(dealt_to, range(start, field), strict=False):
            table.append(rank)
    return tables


def _byes_to_come(field: int) -> int:
    return 0 if field <= 2 else field % 2 + _byes_to_come((field + 1) // 2)
