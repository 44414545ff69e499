"""The events that are about a clock. The rules and the bots know nothing of them."""

from typing import get_args

from msgspec import Struct


class HolidayStarted(Struct, frozen=True, tag="holiday_started"):
    seat: int
    until: str


class HolidayEnded(Struct, frozen=True, tag="holiday_ended"):
    seat: int


class ClockPaused(Struct, frozen=True, tag="clock_paused"):
    pass


class ClockResumed(Struct, frozen=True, tag="clock_resumed"):
    pass


class ClockExtended(Struct, frozen=True, tag="clock_extended"):
    seat: int
    seconds: int


ClockEvent = HolidayStarted | HolidayEnded | ClockPaused | ClockResumed | ClockExtended

CLOCK_EVENT_TYPES = tuple(event.__struct_config__.tag for event in get_args(ClockEvent))
#: These tell of the turn's deadline, which is null while the clock stands still.
DEADLINE_EVENT_TYPES = ("holiday_ended", "clock_resumed", "clock_extended")
