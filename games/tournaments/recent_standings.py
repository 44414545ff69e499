"""Standings for onlookers, whose polling must not set how often a large field is ranked."""

import threading
import time
from uuid import UUID

from games.tournaments.formats import Standing
from games.tournaments.models import Tournament
from games.tournaments.running.history import field_of
from games.tournaments.running.standings import standings_of

#: A field of up to this many is ranked afresh for every request.
SMALL_FIELD = 128
KEPT_SECONDS = 10

# Numbers only, by tournament and status, so a name is never stale and the final order never late.
_kept: dict[tuple[UUID, str], tuple[float, list[Standing]]] = {}
# Threads that miss together wait for one ranking.
_ranking = threading.Lock()


def recent_standings(tournament: Tournament) -> list[Standing]:
    if tournament.started_at is None:
        return []
    key = (tournament.id, tournament.status)
    if standings := _if_fresh(key):
        return standings
    if field_of(tournament).count() <= SMALL_FIELD:
        return _ranked(tournament)
    with _ranking:
        if standings := _if_fresh(key):
            return standings
        for stale in [each for each in _kept if not _if_fresh(each)]:
            del _kept[stale]
        standings = _ranked(tournament)
        _kept[key] = (time.monotonic() + KEPT_SECONDS, standings)
        return standings


def _ranked(tournament: Tournament) -> list[Standing]:
    return [standing for _, standing in standings_of(tournament)]


def _if_fresh(key: tuple[UUID, str]) -> list[Standing]:
    until, standings = _kept.get(key, (0.0, []))
    return standings if time.monotonic() < until else []
