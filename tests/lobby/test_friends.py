import pytest

from games.lobby import limits
from tests.lobby.support import listed, named, told
from tests.support import ok, refusal, signed_in, wrong_fields

pytestmark = pytest.mark.django_db


def test_friends_ask_accept_and_part():
    asha, ben = signed_in(), signed_in()
    assert ok(asha.post("friends", named(ben))) == ok(asha.post("friends", named(ben)))
    assert told(ben) == ["friend_request"]
    assert listed(ben, "friends?status=received", "name") == [asha.user.username]
    assert refusal(asha.post(f"friends/{ben.user.id}/accept")) == (404, "not_found")
    ok(ben.post(f"friends/{asha.user.id}/accept"))
    assert listed(asha, "friends", "status") == ["accepted"]
    assert ben.delete(f"friends/{asha.user.id}").status_code == 204
    assert listed(asha, "friends") == listed(ben, "friends") == []


def test_a_block_ends_a_friendship_and_stops_requests_until_it_is_lifted():
    asha, ben = signed_in(), signed_in()
    asha.post("friends", named(ben))
    ben.post("friends", named(asha))
    ok(ben.post("blocks", named(asha)))
    assert listed(asha, "friends") == listed(asha, "blocks") == []
    assert refusal(asha.post("friends", named(ben))) == (409, "player_unavailable")
    asha.delete(f"blocks/{ben.user.id}")
    assert listed(ben, "blocks", "user") == [str(asha.user.id)]
    ben.delete(f"blocks/{asha.user.id}")
    assert ok(asha.post("friends", named(ben)))["status"] == "sent"


def test_requests_received_take_no_room_until_accepted(monkeypatch):
    monkeypatch.setattr(limits, "MOST_FRIENDS", 1)
    me, fan = signed_in(), signed_in()
    ok(fan.post("friends", named(me)))
    ok(me.post("friends", named(signed_in())))
    assert refusal(me.post(f"friends/{fan.user.id}/accept")) == (409, "too_many_friends")


@pytest.mark.parametrize("path", ["friends", "blocks", "mutes"])
def test_each_list_takes_a_limited_number_of_other_players(path, monkeypatch):
    monkeypatch.setattr(limits, "MOST_FRIENDS", 2)
    monkeypatch.setattr(limits, "MOST_BARRIERS", 2)
    me, first, second = signed_in(), signed_in(), signed_in()
    assert wrong_fields(me.post(path, named(me))) == {"username"}
    assert refusal(me.post(path, {"username": "nobody"})) == (404, "not_found")
    for other in (first, second, first):
        ok(me.post(path, named(other)))
    assert refusal(me.post(path, named(signed_in()))) == (409, f"too_many_{path}")
    assert listed(me, f"{path}?limit=1", "user") == [str(second.user.id), str(first.user.id)]
