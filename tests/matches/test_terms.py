"""Which matches are rated, seating several people at once, and the limit on open matches."""

import pytest

from accounts.models import User
from games.matches import actions
from project.api.problems import Problem
from tests.matches.support import Game
from tests.support import new_user, race, refusal, signed_in, wrong_fields

pytestmark = pytest.mark.django_db


def rated_and_hints(game):
    view = game.view()
    return view["rated"], view["hints"]


@pytest.mark.parametrize(
    ("terms", "expected"),
    [
        ({}, (True, False)),
        ({"rated": True, "hints": False}, (True, False)),
        ({"seats": 4}, (True, False)),
        ({"rules": {"target": 100}}, (True, False)),
        ({"rules": {"target": 50}}, (False, True)),
        ({"rated": False}, (False, True)),
        ({"rated": False, "hints": False}, (False, False)),
        ({"hints": True}, (False, True)),
        ({"seats": 3, "bots": ["easy"]}, (False, True)),
    ],
)
def test_a_match_is_rated_unless_its_terms_rule_that_out(terms, expected):
    assert rated_and_hints(Game(**terms)) == expected


@pytest.mark.parametrize("terms", [{"bots": ["easy"]}, {"hints": True}, {"rules": {"target": 50}}])
def test_asking_for_a_rating_that_cannot_be_is_invalid(terms):
    assert wrong_fields(signed_in().post("matches", {"rated": True, **terms})) == {"rated"}


def test_a_guest_cannot_ask_for_a_rating():
    assert wrong_fields(signed_in(is_guest=True).post("matches", {"rated": True})) == {"rated"}


def test_a_match_that_was_made_to_be_rated_seats_no_guest():
    game = Game(rated=True, joined=1)
    assert refusal(game.join(signed_in(is_guest=True))) == (409, "rated_match")
    assert game.join(signed_in()).json()["rated"]


def test_rated_follows_the_seats_until_the_start():
    game, guest = Game(seats=3, joined=1), signed_in(is_guest=True)
    game.join(guest)
    assert rated_and_hints(game) == (False, True)
    guest.post(f"{game.path}/leave")
    assert rated_and_hints(game) == (True, False)


@pytest.mark.parametrize("is_in_time", [True, False])
def test_a_guest_who_registers_counts_only_before_the_start(is_in_time):
    game = Game(creator=signed_in(is_guest=True), joined=1)
    if is_in_time:
        User.objects.update(is_guest=False)
    game.join(signed_in())
    User.objects.update(is_guest=False)
    game.move(0, "resign")
    assert game.view()["rated"] is is_in_time


def test_a_rated_match_gives_no_hint():
    game = Game()
    assert refusal(game.players[game.turn].get(f"{game.path}/hint")) == (403, "hints_off")


def test_the_invitation_is_a_link_too(settings):
    settings.PUBLIC_URL = "https://rummy.example.com"
    game = Game(joined=1)
    assert game.view()["invite_url"] == f"https://rummy.example.com/#/join/{game.code}"
    assert game.join(signed_in()).json()["invite_url"] is None


def test_a_matchs_terms_make_another_with_the_others_seated_in_order():
    terms = Game(seats=3, holidays=False, rated=False).row.terms()
    first, *others = users = [new_user() for _ in range(3)]
    match = actions.create_match(user=first, terms=terms, others=others)
    assert [seat.user for seat in match.seats] == users
    assert (match.status, match.terms()) == ("active", terms)


def test_a_closed_account_is_not_seated():
    terms, gone = Game().row.terms(), new_user()
    User.objects.filter(id=gone.id).update(is_active=False)
    with pytest.raises(Problem, match="no longer has an account"):
        actions.create_match(user=new_user(), terms=terms, others=[gone])


@pytest.fixture
def one_open_match(monkeypatch, settings):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(actions, "MOST_OPEN_MATCHES", 1)


@pytest.mark.usefixtures("one_open_match")
def test_open_matches_are_limited():
    game, other = Game(), Game(joined=1)
    player = game.players[0]
    assert refusal(player.post("matches")) == (409, "too_many_matches")
    assert refusal(other.join(player)) == (409, "too_many_matches")
    with pytest.raises(Problem, match="open matches"):
        actions.create_match(user=new_user(), terms=game.row.terms(), others=[player.user])
    assert game.join(player).status_code == 200
    game.move(0, "resign")
    assert other.join(player).status_code == 200


@pytest.mark.usefixtures("one_open_match")
def test_the_limit_is_lifted_with_the_rate_limits(settings):
    settings.RATE_LIMITS = False
    assert Game().players[0].post("matches").status_code == 201


@pytest.mark.django_db(transaction=True)
@pytest.mark.usefixtures("one_open_match")
def test_two_requests_cannot_both_take_the_last_room():
    player = signed_in()
    answers = race(*[lambda: player.twin().post("matches")] * 2)
    assert sorted(answer.status_code for answer in answers) == [201, 409]
