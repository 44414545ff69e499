"""Leaderboards."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import current_user
from games.ratings import leaderboards
from games.ratings.api.answers import LeaderSerializer
from games.ratings.api.presenters import present_leaders
from games.rummy.rules import Variant
from project.api.fields import Choice, Integer, StrictSerializer, parsed_query
from project.api.paging import PageQuery, page, page_of
from project.api.views import Endpoint, OpenEndpoint

in_ratings = extend_schema(tags=["ratings"])


class LeaderboardQuery(StrictSerializer):
    variant = Choice(list(Variant), default=Variant.CLASSIC)


class AroundMeQuery(LeaderboardQuery):
    reach = Integer(
        min_value=0, max_value=50, default=5, help_text="How many players on either side."
    )


@in_ratings
class Leaderboard(OpenEndpoint):
    @extend_schema(
        operation_id="list_leaders",
        summary="See a leaderboard",
        parameters=[LeaderboardQuery, PageQuery],
        responses=page_of(LeaderSerializer),
    )
    def get(self, request: Request) -> Response:
        """Best first, without provisional ratings. Needs no token."""
        board = leaderboards.leaderboard(parsed_query(LeaderboardQuery, request)["variant"])
        return page(request, board, leaderboards.ORDER, present_leaders)


@in_ratings
class AroundMe(Endpoint):
    @extend_schema(
        operation_id="list_leaders_around_me",
        summary="See your part of a leaderboard",
        parameters=[AroundMeQuery],
        responses=page_of(LeaderSerializer),
    )
    def get(self, request: Request) -> Response:
        """You and your neighbours, on one page. Empty until you are ranked."""
        query = parsed_query(AroundMeQuery, request)
        stretch = leaderboards.around(current_user(request), query["variant"], query["reach"])
        return Response({"results": present_leaders(stretch), "next": None})
