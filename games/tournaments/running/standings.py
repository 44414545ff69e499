"""Standings are worked out from the tables each time, so they follow any correction."""

from games.tournaments import formats
from games.tournaments.models import Entry, Tournament
from games.tournaments.running.history import entrants_of, field_of, history_of


def standings_of(tournament: Tournament) -> list[tuple[Entry, formats.Standing]]:
    """From the first place down, with each entry's user loaded. Needs no lock."""
    history = history_of(tournament)  # First, so that all whom it names are in the field.
    entries = {entry.number: entry for entry in field_of(tournament).select_related("user")}
    standings = formats.standings(tournament.plan, entrants_of(entries.values()), history)
    return [(entries[standing.entrant], standing) for standing in standings]
