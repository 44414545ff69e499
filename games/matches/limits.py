"""The bounds of a turn's clock, in seconds."""

DAY = 24 * 60 * 60

SHORTEST_CLOCK = 5
LONGEST_CLOCK = 14 * DAY
#: At one go, by staff or by a tournament's host.
LONGEST_EXTENSION = 14 * DAY
#: A holiday stops clocks of this length or more.
LONG_CLOCK_SECONDS = DAY
