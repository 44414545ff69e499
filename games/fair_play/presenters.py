"""The evidence as the API and the dashboard show it."""

from collections import defaultdict
from typing import Any
from uuid import UUID

from django.db.models import F, Prefetch, Window, prefetch_related_objects
from django.db.models.functions import RowNumber

from accounts.models import User
from games.fair_play.detection.betting import Evidence
from games.fair_play.models import Attendance, Conduct, Meeting, Pair
from project.api.fields import rfc3339

Json = dict[str, Any]

MATCHES_SHOWN = 10


def present_pairs(listed: list[Pair], least: float) -> list[Json]:
    latest = Meeting.objects.order_by("-id")[:MATCHES_SHOWN]
    prefetch_related_objects(listed, Prefetch("meetings", latest, to_attr="latest"))
    return [_pair(pair, pair.latest, least) for pair in listed]  # type: ignore[attr-defined]


def present_abandoners(listed: list[Conduct]) -> list[Json]:
    left = Attendance.objects.filter(
        user__in=[conduct.user_id for conduct in listed], abandoned_at__isnull=False
    )
    nth = Window(RowNumber(), partition_by=F("user"), order_by="-abandoned_at")
    latest = left.annotate(nth=nth).filter(nth__lte=MATCHES_SHOWN).order_by("-abandoned_at")
    matches: dict[UUID, list[Json]] = defaultdict(list)
    for user_id, match_id, ended_at in latest.values_list("user", "match", "abandoned_at"):
        assert ended_at is not None
        matches[user_id].append({"match": str(match_id), "ended_at": rfc3339(ended_at)})
    return [_abandoner(conduct, matches[conduct.user_id]) for conduct in listed]


def _pair(pair: Pair, latest: list[Meeting], least: float) -> Json:
    favours = pair.load_favours()
    return {
        "giver": _player(pair.giver),
        "taker": _player(pair.taker),
        "weight_to_list": round(least, 1),
        "results": _evidence(favours.results, least),
        "discards": _evidence(favours.discards, least),
        "matches": [
            {"match": str(met.match_id), "lost": met.lost, "offered": met.offered, "kept": met.kept}
            for met in latest
        ],
    }


def _evidence(evidence: Evidence, least: float) -> Json:
    return {
        "listed": evidence.weight >= least,
        "weight": round(evidence.weight, 1),
        "favours": evidence.count.hits,
        "out_of": evidence.count.tries,
        "expected": round(evidence.expected, 1),
    }


def _abandoner(conduct: Conduct, matches: list[Json]) -> Json:
    recent = conduct.load_recent()
    return {
        "player": _player(conduct.user),
        "abandoned": sum(day is not None for day in recent),
        "out_of": len(recent),
        "matches": matches,
    }


def _player(user: User) -> Json:
    return {"id": str(user.id), "name": user.display_name}
