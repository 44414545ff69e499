"""Pauses, and rounds' time limits. Both are in service time, so an outage uses up neither."""

from functools import partial
from uuid import UUID

from django.db.models import DateTimeField, F, Value

from games.matches import clock
from games.matches.models import AbortReason, Status
from games.matches.writer import Writer
from games.tournaments.models import Table, Tournament
from games.tournaments.running.tables import (
    BATCH,
    change_matches,
    live_matches,
    open_rounds,
    unsettled,
)

BY_HOST = "host"


def set_paused(tournament: Tournament, is_paused: bool) -> None:
    """Stop or restart the rounds' limits, and the first batch of clocks. A worker does the rest."""
    now, rounds = clock.now(), open_rounds(tournament)
    service = Value(now.service, DateTimeField())
    if is_paused:
        rounds.update(paused_left=F("deadline") - service, deadline=None)
    else:
        rounds.update(deadline=service + F("paused_left"), paused_left=None)
    tournament.paused_at = now.wall if is_paused else None
    tournament.save(update_fields=["paused_at"])
    align_clocks(tournament)


def align_clocks(tournament: Tournament) -> bool:
    """Pause or resume a batch of the matches that are out of step, most urgent first."""
    is_paused = tournament.paused_at is not None
    ids: list[UUID] = []
    for matches in live_matches(tournament):
        astray = (matches.exclude if is_paused else matches.filter)(paused_by__contains=[BY_HOST])
        ids += astray.order_by("deadline").values_list("id", flat=True)[:BATCH]
    change_matches(ids, partial(Writer.pause if is_paused else Writer.resume, by=BY_HOST))
    return bool(ids)


def call_time(tournament: Tournament) -> bool:
    """Stop a batch of the matches that have outlasted their round's limit."""
    overdue = unsettled(tournament).filter(
        round__deadline__lte=clock.now().service, match__status=Status.ACTIVE
    )
    ids = list(overdue.values_list("match", flat=True)[:BATCH])
    change_matches(ids, _stop_for_time)
    return bool(ids)


def _stop_for_time(writer: Writer) -> None:
    writer.expire_turn()
    if not writer.match.is_over:
        writer.abort(AbortReason.TIME_LIMIT)
        Table.objects.filter(match=writer.match).update(is_out_of_time=True)
