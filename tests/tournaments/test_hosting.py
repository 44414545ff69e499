"""Making, seeing, editing and starting tournaments, and co-hosts."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.tournaments import limits
from project.audit.log import entries_on
from tests.matches.support import all_of
from tests.support import Api, refusal, signed_in, wrong_fields
from tests.tournaments.support import Event, in_hours

pytestmark = pytest.mark.django_db


def test_a_guest_organises_with_only_a_name_and_a_format():
    made = signed_in(is_guest=True).post("tournaments", {"name": "Cup", "format": "knockout"})
    assert made.status_code == 201
    defaults = {
        "status": "registration",
        "table_size": 2,
        "visibility": "public",
        "variant": "classic",
        "turn_seconds": 86400,
        "on_timeout": "forfeit",
    }
    assert defaults.items() <= made.json().items()
    assert made.json()["you"]["entry"] is None
    assert refusal(Api().post("tournaments", {})) == (401, "unauthenticated")


@pytest.mark.parametrize(
    ("terms", "field"),
    [
        ({"name": "  "}, "name"),
        ({"name": "two\nlines"}, "name"),
        ({"colour": "red"}, "colour"),
        ({"table_size": 5}, "table_size"),
        ({"table_size": 4, "rules": {"decks": 1}}, "rules.decks"),
        ({"variant": "pool101", "rules": {"target": None}}, "rules.target"),
        ({"rated": True, "table_size": 4, "rules": {"decks": 2}}, "rated"),  # A table of 3 has one.
        ({"format": "round_robin", "table_size": 3}, "table_size"),
        ({"format": "round_robin", "max_entrants": 65}, "max_entrants"),
        ({"format": "knockout", "advancing": 2}, "advancing"),
        ({"format": "knockout", "late_entry": True}, "late_entry"),
        ({"max_entrants": 10_001}, "max_entrants"),
        ({"starts_at": in_hours(-1)}, "starts_at"),
        ({"starts_at": in_hours(1)[:19]}, "starts_at"),
        ({"starts_at": "9999-12-31T23:59:59-12:00"}, "starts_at"),
        ({"registration_closes_at": in_hours(24 * 400)}, "registration_closes_at"),
        ({"registration_opens_at": in_hours(9), "starts_at": in_hours(8)}, "starts_at"),
        ({"check_in_opens_at": in_hours(1)}, "check_in_opens_at"),
    ],
)
def test_terms_that_cannot_be_played_are_refused_by_name(terms, field):
    body = {"name": "Cup", "format": "swiss"} | terms
    assert wrong_fields(signed_in().post("tournaments", body)) == {field}


def test_one_user_organises_only_so_many(monkeypatch):
    monkeypatch.setattr(limits, "MOST_OPEN_TOURNAMENTS", 1)
    another = Event().host.post("tournaments", {"name": "Cup", "format": "swiss"})
    assert refusal(another) == (409, "too_many_tournaments")


@pytest.mark.parametrize("tail", ["", "/entries", "/standings", "/rounds", "/rounds/1/tables"])
def test_a_private_tournament_opens_to_its_people_and_its_codes(tail):
    event = Event(visibility="private", players=2).start()
    path, share_code = event.path + tail, event.row.share_code
    for client in (event.host, event.players[0]):
        assert client.get(path).status_code == 200
    for code in (share_code, event.code):
        answer = Api().get(path, {"code": code})
        assert answer.status_code == 200
        assert event.code not in answer.content.decode()
    for refused in (Api().get(path), signed_in().get(path), Api().get(path, {"code": "ключ"})):
        assert refusal(refused) == (404, "not_found")


def test_only_hosts_see_the_codes_and_they_can_renew_them():
    event = Event(visibility="private", players=1)
    links = ("share_url", "invite_url", "invite_code")
    assert [event.view(event.players[0])[link] for link in links] == [None] * 3
    assert event.view()["invite_url"].endswith(f"/#/tournaments/{event.id}?code={event.code}")
    old = event.row.share_code
    event.host.patch(event.path, {"renew_codes": True})
    assert {Api().get(event.path, {"code": code}).status_code for code in (old, event.code)} == {
        404
    }


def test_wrong_codes_are_limited_and_a_right_one_still_works(settings):
    settings.RATE_LIMITS = True
    event = Event(visibility="private")
    for _ in range(limits.WRONG_CODES.count):
        Api().get(event.path, {"code": "guess"})
    assert refusal(Api().get(event.path, {"code": "guess"})) == (429, "rate_limited")
    assert Api().get(event.path, {"code": event.code}).status_code == 200


def test_the_list_holds_the_public_ones_and_your_own():
    public, private = Event(players=2).start(), Event(visibility="private", players=1)

    def listed(client, query=""):
        return [each["id"] for each in all_of(client, f"tournaments?limit=1{query}")]

    assert listed(Api()) == listed(public.host) == [public.id]
    assert listed(private.players[0]) == [private.id, public.id]
    assert listed(private.players[0], "&role=entered") == [private.id]
    assert listed(private.players[0], "&role=hosting") == []
    assert listed(private.host, "&status=running") == [public.id]
    assert refusal(Api().get("tournaments?role=hosting")) == (401, "unauthenticated")


def test_the_etag_changes_with_the_tournament():
    event = Event()
    held = {"If-None-Match": Api().get(event.path)["ETag"]}
    assert Api().get(event.path, headers=held).status_code == 304
    event.add_player()
    assert Api().get(event.path, headers=held).json()["counts"]["entered"] == 1


def test_an_edit_changes_only_what_it_names_and_is_checked_as_a_whole():
    event = Event(variant="deals", table_size=6, rules={"rounds": 3}, starts_at=in_hours(1))
    before = event.view()
    assert event.host.patch(event.path, {"name": "Cup"}).json() == before | {"name": "Cup"}
    assert wrong_fields(event.host.patch(event.path, {"variant": "classic"})) == {"table_size"}
    assert refusal(signed_in().patch(event.path, {"name": "Mine"})) == (403, "forbidden")
    event.host.patch(event.path, {"starts_at": in_hours(5)})
    assert event.row.due_at > timezone.now() + timedelta(hours=4)


def test_the_terms_of_play_are_fixed_at_the_start():
    event = Event(players=2).start()
    assert refusal(event.host.patch(event.path, {"turn_seconds": 5})) == (409, "wrong_status")
    assert event.host.patch(event.path, {"name": "Cup", "format": "swiss"}).status_code == 200


def test_a_host_starts_it_once_with_two_entrants():
    event = Event(players=1)
    assert refusal(event.post("start")) == (409, "too_few_entrants")
    player = event.add_player()
    assert refusal(event.post("start", player)) == (403, "forbidden")
    assert event.post("start").json()["status"] == "running"
    assert refusal(event.post("start")) == (409, "wrong_status")
    assert [match["id"] for match in all_of(player, "matches")] == [
        event.view(player)["you"]["match"]
    ]


def test_only_the_organiser_names_co_hosts_and_one_may_step_down():
    event, asha, bela = Event(visibility="private"), signed_in("asha"), signed_in("bela")
    for name in ("Asha", "asha", "bela"):
        assert event.post("co-hosts", username=name).status_code == 200
    assert event.post("entries", asha, bot="easy").status_code == 201
    assert refusal(event.post("co-hosts", asha, username="bela")) == (403, "forbidden")
    assert refusal(asha.delete(f"{event.path}/co-hosts/{bela.user.id}")) == (403, "forbidden")
    assert asha.delete(f"{event.path}/co-hosts/{asha.user.id}").status_code == 204
    assert event.host.delete(f"{event.path}/co-hosts/{bela.user.id}").status_code == 204
    assert refusal(bela.get(event.path)) == (404, "not_found")
    actions = entries_on("tournament", event.id).order_by("id").values_list("action", flat=True)
    assert list(actions) == ["add_co_host"] * 2 + ["remove_co_host"] * 2
