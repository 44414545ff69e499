"""Whether a player keeps abandoning matches."""

from datetime import date

#: A player's latest matches, oldest first: the day on which each was abandoned, or None.
Recent = tuple[date | None, ...]

WINDOW = 20
FEWEST_ABANDONED = 5
#: One absence can cost a player all their matches at once.
FEWEST_DAYS = 3


def recent_after(recent: Recent, abandoned_on: date | None) -> Recent:
    return (*recent, abandoned_on)[-WINDOW:]


def keeps_abandoning(recent: Recent) -> bool:
    days = [day for day in recent if day is not None]
    return len(days) >= FEWEST_ABANDONED and len(set(days)) >= FEWEST_DAYS
