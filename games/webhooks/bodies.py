"""What a receiver is sent: a spectator's answers, cut to a bounded size."""

import json
from typing import Any

from django.conf import settings

from games.matches.clock import Moment
from games.tournaments.api.presenters import present_summaries
from games.tournaments.api.result_presenters import (
    present_rounds,
    present_standings,
    present_tables,
)
from games.tournaments.models import Round, Tournament
from games.tournaments.running.standings import standings_of
from games.tournaments.running.tables import with_seats
from games.webhooks.models import EventType
from project.api.fields import rfc3339

MOST_ROWS = 100
MOST_BYTES = 64_000

Data = dict[str, Any]


def body_of(type: EventType, tournament: Tournament, round: Round | None, now: Moment) -> str:
    (summary,) = present_summaries([tournament])
    del summary["organiser"]  # Bodies name only entrants, so a closed account's are easy to find.
    data = {
        "tournament": summary,
        "rounds_paired": Round.objects.filter(tournament=tournament).count(),
        "round": present_rounds([round], now)[0] if round else None,
        "tables": _tables(round) if round else None,
        "standings": _standings(tournament),
    }
    return _fitted({"type": type, "timestamp": rfc3339(now.wall), "data": data})


def renamed(body: str, *, user_id: str, name: str) -> str:
    def rename(fields: Data) -> Data:
        return fields | {"name": name} if fields.get("user") == user_id else fields

    return _fitted(json.loads(body, object_hook=rename))


def _tables(round: Round) -> Data:
    first = with_seats(round.tables.order_by("number"))[:MOST_ROWS]
    return {
        "results": present_tables(list(first)),
        "count": round.tables.count(),
        "url": f"{_url_of(round.tournament)}/rounds/{round.number}/tables",
    }


def _standings(tournament: Tournament) -> Data:
    standings = [each for _, each in standings_of(tournament)] if tournament.started_at else []
    return {
        "results": present_standings(tournament, standings[:MOST_ROWS]),
        "count": len(standings),
        "url": f"{_url_of(tournament)}/standings",
    }


def _url_of(tournament: Tournament) -> str:
    return f"{settings.PUBLIC_URL}/api/v1/tournaments/{tournament.id}"


def _fitted(event: Data) -> str:
    """Drop a tenth of the longer list's rows until it fits."""
    lists = [part["results"] for part in map(event["data"].get, ["tables", "standings"]) if part]
    while len(_encoded(event).encode()) > MOST_BYTES and any(lists):
        longer = max(lists, key=lambda rows: len(_encoded(rows)))
        del longer[len(longer) * 9 // 10 :]
    return _encoded(event)


def _encoded(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
