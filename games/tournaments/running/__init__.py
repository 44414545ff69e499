"""Runs tournaments. Whatever takes a `Tournament` expects its caller to hold the row's lock."""

from games.tournaments.running.leaving import leave
from games.tournaments.running.starting import start
from games.tournaments.running.waking import look_again

__all__ = ["leave", "look_again", "start"]
