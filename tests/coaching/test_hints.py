from dataclasses import replace

import pytest

from games.coaching import hints
from games.matches.models import Match
from games.rummy.codec import to_data
from tests.api.test_contract import check_exactly
from tests.matches.support import Game, pass_time
from tests.rummy.tables import COMPLETE, OWES_10, OWES_25, OWES_94, Table
from tests.support import Api, refusal, signed_in, wrong_fields

pytestmark = pytest.mark.django_db


def hint(game, seat):
    return game.players[seat].get(f"{game.path}/hint")


@pytest.mark.parametrize("variant", ["classic", "points"])
def test_a_hinted_move_can_be_sent_as_it_is(variant):
    game = Game(variant=variant, rules={"rounds": 1, "turn_limit": 3})
    while game.row.status == "active":
        seat = game.turn
        answer = hint(game, seat)
        check_exactly("matches/{id}/hint", answer)
        moved = game.players[seat].post(f"{game.path}/moves", answer.json()["move"])
        assert moved.status_code == 200, moved.content


def test_a_complete_hand_is_to_be_declared():
    game = Game.at(Table(COMPLETE, OWES_25, stock="7D 8S").draw(), hints=True)
    assert hint(game, 0).json() == {
        "move": {"version": game.row.version, "type": "declare", "card": "7D"},
        "reason_code": "complete",
        "reason": "Without 7D your hand is complete.",
    }


def test_a_hint_changes_nothing_and_owes_nothing_to_hidden_cards():
    game = Game.at(Table(OWES_10, OWES_25, stock="2D 8S"), hints=True)
    before, given = game.stored(), hint(game, 0).json()
    assert "move" in given
    assert game.stored() == before
    Match.objects.update(state=to_data(Table(OWES_10, OWES_94, stock="QC 8S").match))
    assert hint(game, 0).json() == given


def test_hints_are_on_unless_the_match_is_rated_or_made_without():
    assert Game(rated=False).view()["hints"] is True
    game = Game(hints=False, rated=False)
    assert game.view()["hints"] is False
    assert Api().get(f"invites/{Game(hints=False, joined=1).code}").json()["hints"] is False
    assert refusal(hint(game, game.turn)) == (403, "hints_off")
    assert wrong_fields(signed_in().post("matches", {"hints": "no"})) == {"hints"}


def test_only_the_player_whose_turn_it_is_gets_a_hint():
    game = Game(visibility="public", turn_seconds=5, hints=True)
    turn = game.turn
    assert refusal(hint(game, 1 - turn)) == (409, "not_your_turn")
    assert refusal(signed_in().get(f"{game.path}/hint")) == (403, "forbidden")
    assert refusal(signed_in().get(f"{Game().path}/hint")) == (404, "not_found")
    assert refusal(hint(Game(joined=1, hints=True), 0)) == (409, "match_not_active")
    pass_time(6)
    assert refusal(hint(game, turn)) == (409, "turn_expired")


def test_hints_are_limited_for_each_user(monkeypatch):
    monkeypatch.setattr(hints, "HINTS", replace(hints.HINTS, count=1))
    game = Game(hints=True)
    assert hint(game, game.turn).status_code == 200
    assert refusal(hint(game, game.turn)) == (429, "rate_limited")
    game.move(game.turn, "discard", card=game.draw().json()["you"]["drawn"])
    assert hint(game, game.turn).status_code == 200
