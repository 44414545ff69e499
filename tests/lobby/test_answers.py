"""Every list takes a fixed number of queries, and answers hold only what is documented."""

import pytest

from tests.api.test_contract import check_exactly
from tests.lobby.support import Seeker, challenge, named, queries_of
from tests.matches.support import Game
from tests.support import signed_in

pytestmark = pytest.mark.django_db

ADD_ROW = {
    "lobby/matches": lambda game, n: Game(
        visibility="public", joined=1, variant=["classic", "pool101", "pool201"][n]
    ),
    "challenges": lambda game, n: challenge(game.players[0], signed_in()),
    "match-requests": lambda game, n: Seeker(game.players[0], turn_seconds=60 + n, bot="easy"),
    "friends": lambda game, n: game.players[0].post("friends", named(signed_in())),
    "blocks": lambda game, n: game.players[0].post("blocks", named(signed_in())),
    "mutes": lambda game, n: game.players[0].post("mutes", named(signed_in())),
    "matches/{id}/chat": lambda game, n: game.players[n].post(f"{game.path}/chat", {"text": "hi"}),
}


@pytest.mark.parametrize("route", ADD_ROW)
def test_a_longer_list_takes_no_more_queries(route):
    game = Game(seats=3)
    me, path = game.players[0], route.format(id=game.id)
    ADD_ROW[route](game, 0)
    check_exactly(route, me.get(path))
    _, queries = queries_of(me, path)
    ADD_ROW[route](game, 1)
    ADD_ROW[route](game, 2)
    assert queries_of(me, path) == (3, queries)
