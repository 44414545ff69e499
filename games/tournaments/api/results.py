"""Standings, rounds and tables."""

from functools import partial
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.matches import clock
from games.tournaments.api import answers
from games.tournaments.api.reading import (
    OPTIONAL_TOKEN,
    CodeQuery,
    ReadableEndpoint,
    in_tournaments,
    opened_with,
    readable_tournament,
)
from games.tournaments.api.requests import TablesQuery
from games.tournaments.api.result_presenters import (
    present_rounds,
    present_standings,
    present_tables,
)
from games.tournaments.models import Round
from games.tournaments.recent_standings import KEPT_SECONDS, SMALL_FIELD, recent_standings
from games.tournaments.running.tables import with_seats
from project.api.fields import parsed_query
from project.api.paging import PageQuery, page, page_by_position, page_of
from project.api.problems import NOT_FOUND, Problem


@in_tournaments
class Standings(ReadableEndpoint):
    @extend_schema(
        operation_id="list_standings",
        summary="See a tournament's standings",
        description=(
            "From the first place down, and empty before the start. Open tables don't count yet. "
            f"With over {SMALL_FIELD} entrants they may be {KEPT_SECONDS} s old."
        ),
        auth=OPTIONAL_TOKEN,
        parameters=[CodeQuery, PageQuery],
        responses=page_of(answers.TournamentStandingSerializer),
    )
    def get(self, request: Request, id: UUID) -> Response:
        tournament = readable_tournament(request, id)
        standings = recent_standings(tournament)
        return page_by_position(request, standings, partial(present_standings, tournament))


@in_tournaments
class Rounds(ReadableEndpoint):
    @extend_schema(
        operation_id="list_tournament_rounds",
        summary="List a tournament's rounds",
        auth=OPTIONAL_TOKEN,
        parameters=[CodeQuery, PageQuery],
        responses=page_of(answers.TournamentRoundSerializer),
    )
    def get(self, request: Request, id: UUID) -> Response:
        """Those paired so far, in order."""
        rounds = Round.objects.filter(tournament=readable_tournament(request, id))
        return page(request, rounds, ("number",), partial(present_rounds, now=clock.now()))


@in_tournaments
class Tables(ReadableEndpoint):
    @extend_schema(
        operation_id="list_tournament_tables",
        summary="List a round's tables",
        auth=OPTIONAL_TOKEN,
        parameters=[TablesQuery, PageQuery],
        responses=page_of(answers.TournamentTableSerializer),
    )
    def get(self, request: Request, id: UUID, number: int) -> Response:
        """In order. A bye is a table with one seat."""
        query = parsed_query(TablesQuery, request)
        tournament = opened_with(request, id, query.get("code"))
        round = Round.objects.filter(tournament=tournament, number=number).first()
        if round is None:
            raise Problem(NOT_FOUND, "This round has not been paired.")
        tables = with_seats(round.tables.all())
        if "entry" in query:
            tables = tables.filter(seats__entry=query["entry"])
        return page(request, tables, ("number",), present_tables)
