"""The verdict. A run that gave an audit nothing to judge fails too."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import NamedTuple

from django.db.models import QuerySet

from benchmarks.chaos.audit import AUDITS
from benchmarks.chaos.journal import Journal
from benchmarks.chaos.turns import turns
from games.matches.models import Event, Match
from games.notifications.models import Notification
from games.ratings.models import RatingChange
from games.tournaments.models import Tournament

SHOWN = 5


class Tally(NamedTuple):
    what: str
    count: int
    least: int = 1


def tallies(journal: Journal, matches: int) -> Iterator[Tally]:
    played = list(turns(journal))
    kills = [datetime.fromtimestamp(at, UTC) for at in journal.kills]
    going = min(_going(Match.objects.filter(created_at__lte=at), at) for at in kills)
    contested = sum(bool(_going(Tournament.objects.filter(started_at__lte=at), at)) for at in kills)
    moves = Event.objects.filter(move__isnull=False).exclude(move__type="timeout").count()
    yield Tally("faults", len(kills))
    yield Tally("faults during a tournament", contested, least=len(kills) // 2)
    yield Tally("matches going at every fault", going, least=matches)
    yield Tally("matches", Match.objects.count())
    yield Tally("tournaments", len(journal.tournaments))
    yield Tally("outages", len(journal.outages))
    yield Tally("seconds of outage", round(sum(end - start for start, end in journal.outages)))
    yield Tally("moves answered", len(journal.moves))
    yield Tally("other moves, by bots", moves - len(journal.moves))
    yield Tally("requests retried for want of an answer", len(journal.retried))
    yield Tally("requests repeated though answered", len(journal.repeated))
    yield Tally("time-outs", sum(turn.ran_out for turn in played))
    exposed = sum(turn.owed > 0 and turn.lasted > turn.clock for turn in played)
    yield Tally("turns that outlasted their clock in an outage", exposed)
    yield Tally("changes of rating", RatingChange.objects.count())
    yield Tally("notices waited for", len(journal.notices))
    yield Tally("notices in inboxes", Notification.objects.count())


def _going(begun: QuerySet[Match] | QuerySet[Tournament], at: datetime) -> int:
    return begun.exclude(ended_at__lte=at).count()


def report(journal: Journal, *, matches: int) -> bool:
    """Print what happened and each audit's verdict. True if all passed."""
    counted = list(tallies(journal, matches))
    for what, count, _ in counted:
        print(f"{count:>8,} {what}")
    findings = {
        claim: [finding for check in checks for finding in check(journal)]
        for claim, checks in AUDITS.items()
    }
    findings["The run gave every audit something to judge"] = [
        f"Only {count} {what}; {least} needed." for what, count, least in counted if count < least
    ]
    for claim, found in findings.items():
        print(f"FAILED: {claim} ({len(found)} wrong)" if found else f"ok: {claim}")
        for finding in found[:SHOWN]:
            print(f"    {finding}")
    return not any(findings.values())
