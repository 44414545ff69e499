"""The fair-play lists."""

from functools import partial

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import Role
from accounts.staff.access import StaffEndpoint
from games.fair_play import lists
from games.fair_play.api.answers import AbandonerSerializer, ListedPairSerializer
from games.fair_play.presenters import present_abandoners, present_pairs
from project.api.paging import PageQuery, page, page_of

in_staff = extend_schema(tags=["staff"])


@in_staff
class Pairs(StaffEndpoint):
    role = Role.VIEWER

    @extend_schema(
        operation_id="list_fair_play_pairs",
        summary="List pairs who favour one another",
        parameters=[PageQuery],
        responses=page_of(ListedPairSerializer),
    )
    def get(self, request: Request) -> Response:
        """Weightiest evidence first. It is a reason to look at their matches, and no proof."""
        least = lists.least_weight()
        present = partial(present_pairs, least=least)
        return page(request, lists.pairs(least), lists.PAIR_ORDER, present)


@in_staff
class Abandoners(StaffEndpoint):
    role = Role.VIEWER

    @extend_schema(
        operation_id="list_fair_play_abandoners",
        summary="List players who keep abandoning matches",
        parameters=[PageQuery],
        responses=page_of(AbandonerSerializer),
    )
    def get(self, request: Request) -> Response:
        """The one who did so last comes first."""
        return page(request, lists.abandoners(), lists.ABANDONER_ORDER, present_abandoners)
