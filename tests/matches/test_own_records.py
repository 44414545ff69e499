import json

import pytest

from accounts.exports import parts_for
from games.rummy.record import parse_record, verify
from tests.matches.support import Game, all_of
from tests.support import signed_in

pytestmark = pytest.mark.django_db


def finished(player):
    game = Game(creator=player, variant="points")
    game.draw()
    game.players[0].post("me/holiday")
    game.move(1, "resign")
    return game


def test_the_export_pages_through_ones_own_finished_matches():
    player = signed_in("asha")
    games = [finished(player) for _ in range(3)]
    Game(creator=player)
    finished(signed_in())
    lines = all_of(player, "me/records?limit=2")
    assert [(line["match"], line["record"]) for line in lines] == [
        (game.id, game.record()) for game in reversed(games)
    ]
    assert (lines[0]["seat"], lines[0]["names"][0], lines[0]["rated"]) == (0, "asha", True)
    verify(parse_record(json.dumps(lines[0]["record"]).encode()))


@pytest.mark.parametrize("count", [1, 4])
def test_a_page_takes_a_fixed_number_of_queries(count, django_assert_num_queries, settings):
    settings.RATE_LIMITS = True
    player = signed_in()
    for _ in range(count):
        finished(player)
    player.get("me")
    with django_assert_num_queries(5):
        assert len(player.get("me/records").json()["results"]) == count


def test_an_accounts_export_lists_its_matches_and_holidays():
    player = signed_in()
    game, joined = finished(player), Game(joined=1)
    joined.join(player)
    parts = json.loads(json.dumps(parts_for(player.user)))
    assert [(m["id"], m["seat"]) for m in parts["matches"]] == [(game.id, 0), (joined.id, 1)]
    assert [holiday["days"] for holiday in parts["holidays"]] == [30]
