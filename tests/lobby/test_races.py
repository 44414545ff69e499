"""Real races, each run a few times: whoever wins, the outcome must be whole."""

from functools import partial

import pytest

from games.lobby.matchmaker import match_next_request
from games.lobby.models import Friendship, MatchRequest
from games.matches.models import Match, Seat
from tests.lobby.support import Seeker, challenge, listed, named
from tests.matches.support import Game
from tests.support import ok, race, signed_in

pytestmark = pytest.mark.django_db(transaction=True)

TRIES = range(4)


def matchmake():
    while match_next_request():
        pass


def posts(*calls):
    return race(*(partial(player.twin().post, *request) for player, *request in calls))


def test_two_matchmakers_give_one_request_one_table():
    for clock in TRIES:
        seeker = Seeker(turn_seconds=60 + clock, bot="easy", bots_after_seconds=0)
        race(match_next_request, match_next_request)
        assert listed(seeker.player, "matches") == [seeker["match"]]


def test_many_matchmakers_seat_everyone_once():
    for _ in range(9):
        Seeker()
    race(matchmake, matchmake, matchmake)
    matched = MatchRequest.objects.filter(status="matched").values_list("user", "match")
    assert sorted(matched) == sorted(Seat.objects.values_list("user", "match"))
    assert len(matched) == 8
    assert not MatchRequest.objects.filter(failures__gt=0).exists()


def test_a_request_is_either_cancelled_or_matched():
    for clock in TRIES:
        _, leaver = Seeker(turn_seconds=60 + clock), Seeker(turn_seconds=60 + clock)
        _, answer = race(matchmake, partial(leaver.player.post, f"{leaver.path}/cancel"))
        outcome = answer.status_code, leaver["status"], len(listed(leaver.player, "matches"))
        assert outcome in [(200, "cancelled", 0), (409, "matched", 1)]


def test_of_accept_and_cancel_exactly_one_wins():
    for _ in TRIES:
        asha, ben = signed_in(), signed_in()
        path = challenge(asha, ben)
        answers = posts((ben, f"{path}/accept"), (asha, f"{path}/cancel"))
        codes = [answer.status_code for answer in answers]
        outcome = codes, ok(asha.get(path))["status"], len(listed(asha, "matches"))
        assert outcome in [([200, 409], "accepted", 1), ([409, 200], "cancelled", 0)]


def test_the_last_two_to_accept_start_one_match():
    asha, *others = (signed_in() for _ in range(3))
    path = challenge(asha, *others)
    answers = posts(*((other, f"{path}/accept") for other in others))
    assert sorted(ok(answer)["status"] for answer in answers) == ["accepted", "open"]
    assert Match.objects.count() == 1


def test_both_asking_for_a_rematch_start_one():
    for _ in TRIES:
        game = Game()
        game.move(0, "resign")
        answers = posts(*((player, f"{game.path}/rematch") for player in game.players))
        assert sorted(ok(answer)["status"] for answer in answers) == ["accepted", "open"]
        assert len(listed(game.players[0], "matches?status=active")) == 1


def test_crossing_friend_requests_make_friends():
    asha, ben = signed_in(), signed_in()
    posts((asha, "friends", named(ben)), (ben, "friends", named(asha)))
    assert list(Friendship.objects.values_list("status", flat=True)) == ["accepted"] * 2


def test_lines_sent_at_once_are_numbered_without_gaps():
    game = Game(seats=3)
    answers = posts(*((each, f"{game.path}/chat", {"text": "hi"}) for each in game.players * 2))
    assert sorted(ok(answer)["seq"] for answer in answers) == [1, 2, 3, 4, 5, 6]
