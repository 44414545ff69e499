"""Swiss tables of three or more: a bounded search that swaps seats to avoid repeat meetings.

Finding the fewest repeats is the social golfer problem, for which no fast exact method is known.
"""

from collections.abc import Iterator
from itertools import repeat
from random import Random

from games.tournaments.formats.meetings import Meetings
from games.tournaments.formats.seating import Tables

_REACH = 40  # tables up and down that an entrant may be moved
_STEPS = 400  # of the walk, which bounds its time whatever the field
_STUMBLE = 0.2  # how often the walk takes a swap that adds repeats

Seat = tuple[int, int]  # a table, and a position at it


def part_repeats(tables: Tables, met: Meetings, lot: Random) -> Tables:
    """Rearrange `tables`, which are in order of points, moving people as little as will do."""
    room = _Room(tables, met)
    room.descend()
    room.walk(lot)
    return tables


class _Room:
    def __init__(self, tables: Tables, met: Meetings) -> None:
        self.tables = tables
        self.met = met

    def descend(self) -> None:
        """From the top down, make the nearest swap that helps, for as long as there is one."""
        for at in range(len(self.tables)):
            while swap := next(self._helpful_swaps(at), None):
                self._swap(*swap)

    def walk(self, lot: Random) -> None:
        """Go on by swaps that may not help at once, and end at the best seating seen."""
        troubled = {at for at in range(len(self.tables)) if self._repeating(at)}
        since_best: list[tuple[Seat, Seat]] = []
        excess = 0
        for _ in range(_STEPS):
            if not troubled or len(self.tables) == 1:
                break
            seat = lot.choice(self._repeating(lot.choice(sorted(troubled))))
            # Not straight back, or the walk would never leave a hollow.
            last = since_best[-1] if since_best else ()
            options = [swap for swap in self._swaps(seat) if swap[1] not in last]
            if not options:
                continue
            lot.shuffle(options)
            change, other = min(options, key=lambda option: option[0])
            if change > 0 and lot.random() > _STUMBLE:
                continue
            self._swap(seat, other)
            troubled -= {seat[0], other[0]}
            troubled |= {at for at in (seat[0], other[0]) if self._repeating(at)}
            since_best.append((seat, other))
            excess += change
            if excess < 0:
                since_best, excess = [], 0
        for swap in reversed(since_best):
            self._swap(*swap)

    def _helpful_swaps(self, at: int) -> Iterator[tuple[Seat, Seat]]:
        for seat in self._repeating(at):
            yield from ((seat, other) for change, other in self._swaps(seat) if change < 0)

    def _repeating(self, at: int) -> list[Seat]:
        """The seats of those who have met someone at this table, from the last."""
        table = self.tables[at]
        return [(at, i) for i in reversed(range(len(table))) if self._repeats(table[i], table)]

    def _swaps(self, seat: Seat) -> Iterator[tuple[int, Seat]]:
        """Each seat within reach, nearest first, with the repeats that a swap would add."""
        home = self.tables[seat[0]]
        mover = home[seat[1]]
        leaves = self._repeats(mover, home)
        for at in self._near(seat[0]):
            away = self.tables[at]
            moving = self._repeats(mover, away) - leaves
            for position, other in enumerate(away):
                coming = self._repeats(other, home) - self._repeats(other, away)
                yield moving + coming - 2 * self.met[mover].get(other, 0), (at, position)

    def _near(self, at: int) -> Iterator[int]:
        for distance in range(1, min(_REACH + 1, len(self.tables))):
            yield from (to for to in (at + distance, at - distance) if 0 <= to < len(self.tables))

    def _repeats(self, number: int, table: list[int]) -> int:
        return sum(map(self.met[number].get, table, repeat(0)))

    def _swap(self, one: Seat, other: Seat) -> None:
        here, there = self.tables[one[0]], self.tables[other[0]]
        here[one[1]], there[other[1]] = there[other[1]], here[one[1]]
