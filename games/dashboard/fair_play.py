"""The fair-play lists."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse

from accounts.models import Role
from games.dashboard.site import site
from games.fair_play import lists
from games.fair_play.detection import abandoning
from games.fair_play.presenters import present_abandoners, present_pairs

PAGE_SIZE = 25


@site.page("fair-play/", name="fair_play", role=Role.VIEWER)
def fair_play(request: HttpRequest) -> HttpResponse:
    least = lists.least_weight()
    pairs = Paginator(lists.pairs(least), PAGE_SIZE).get_page(request.GET.get("pairs"))
    abandoners = Paginator(lists.abandoners(), PAGE_SIZE).get_page(request.GET.get("abandoners"))
    return site.render(
        request,
        "dashboard/fair_play/lists.html",
        title="Fair play",
        least=least,
        abandoning=abandoning,
        pairs=present_pairs(list(pairs), least),
        pairs_page=pairs,
        abandoners=present_abandoners(list(abandoners)),
        abandoners_page=abandoners,
    )
