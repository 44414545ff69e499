"""How long each turn really lasted, by the watch's outages and not by the service's own clock."""

import math
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from benchmarks.chaos.journal import Journal
from games.matches.models import Event

#: What one outage may cost a player: the 3 s that are promised, and 1 s for a web process to go
#: from its first beat to listening.
ALLOWED_SECONDS = 3 + 1


class Turn(NamedTuple):
    match: str
    clock: int
    lasted: float
    owed: float  # What outages took beyond their allowance.
    ran_out: bool

    @property
    def had(self) -> float:
        return self.lasted - self.owed


def turns(journal: Journal) -> Iterator[Turn]:
    """Those on a clock. One that ran out ended no later than when a move was refused as late."""
    events = Event.objects.order_by("match", "seq").values_list(
        "match", "match__turn_seconds", "seq", "at", "data__type", "deadline"
    )
    for (match_id, clock), rows in groupby(events, key=lambda row: row[:2]):
        match, start = str(match_id), None
        for *_, seq, at, kind, deadline in rows:
            if start and kind in {"timed_out", "turn_started", "finished"}:
                end = min(at.timestamp(), journal.too_late.get((match, seq - 1), math.inf))
                owed = _owed(journal, start, end)
                yield Turn(match, clock, end - start, owed, ran_out=kind == "timed_out")
                start = None
            if kind == "turn_started" and deadline:
                start = at.timestamp()


def _owed(journal: Journal, start: float, end: float) -> float:
    overlaps = (min(end, each.end) - max(start, each.start) for each in journal.outages)
    return sum(max(0.0, overlap - ALLOWED_SECONDS) for overlap in overlaps)
