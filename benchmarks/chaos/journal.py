"""What was seen from outside the service. Times are Unix times, as is the database's clock."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

Json = dict[str, Any]


class Answered(NamedTuple):
    match: str
    version: int  # That of the answer.
    move: Json  # As a record has it.


class Outage(NamedTuple):
    start: float
    end: float


class Awaited(NamedTuple):
    """A notice that a player needs before moving."""

    match: str
    kind: str
    seat: int
    version: int


@dataclass
class Journal:
    """Threads share it with no lock: each entry has one writer."""

    matches: list[str] = field(default_factory=list)  # Those whose making was answered.
    tournaments: list[str] = field(default_factory=list)
    moves: list[Answered] = field(default_factory=list)
    # When a move was first refused as `turn_expired`, by its match and that match's `seq`.
    too_late: dict[tuple[str, int], float] = field(default_factory=dict)
    notices: dict[Awaited, bool] = field(default_factory=dict)  # Whether each came.
    retried: set[str] = field(default_factory=set)  # The keys of requests that went unanswered.
    repeated: list[str] = field(default_factory=list)  # Those sent again though answered.
    surprises: list[str] = field(default_factory=list)  # Answers that the API does not promise.
    kills: list[float] = field(default_factory=list)
    outages: list[Outage] = field(default_factory=list)
