from functools import partial

import pytest

from games.tournaments import claims
from project.api.problems import Problem
from tests.api.test_contract import check_exactly
from tests.support import Api, race, refusal, signed_in
from tests.tournaments.sheets.support import claim_path, claim_paths
from tests.tournaments.support import Event

pytestmark = pytest.mark.django_db


def test_a_link_enters_one_person_under_the_imported_name():
    event, asha = Event(visibility="private"), signed_in(is_guest=True)
    (link,) = claim_paths(event, "Asha Rao")
    offer = Api().get(link)
    check_exactly("claims/{code}", offer)
    assert (offer.json()["name"], offer.json()["tournament"]["id"]) == ("Asha Rao", event.id)
    assert refusal(Api().post(link)) == (401, "unauthenticated")

    entered = asha.post(link)
    check_exactly("claims/{code}", entered, "post")
    (entry,) = event.entries(asha)
    assert entry == entered.json()
    assert (entry["name"], entry["status"]) == ("Asha Rao", "entered")
    assert entry["user"] == str(asha.user.id)
    assert refusal(signed_in().post(link)) == refusal(Api().get(link)) == (404, "not_found")
    assert event.host.get(f"{event.path}/claim-links").json()["results"] == []


@pytest.mark.parametrize("code", ["wrong", "%00", "आशा"])
def test_a_wrong_code_is_not_found(code):
    assert refusal(Api().get(f"claims/{code}")) == (404, "not_found")


def test_a_refusal_leaves_the_link_usable():
    event = Event(players=2, max_entrants=2)
    (link,) = claim_paths(event, "Asha")
    assert refusal(event.players[0].post(link)) == (409, "already_entered")
    assert signed_in().post(link).json()["status"] == "waiting"


def test_after_the_start_a_link_needs_late_entry():
    strict, lenient = Event(players=2), Event(players=2, late_entry=True, rounds=3)
    (too_late,), (late,) = claim_paths(strict, "Asha"), claim_paths(lenient, "Asha")
    strict.start()
    lenient.start()
    assert refusal(signed_in().post(too_late)) == (409, "wrong_status")
    assert signed_in().post(late).json()["status"] == "entered"


def test_only_hosts_list_and_renew_links():
    event = Event(players=1)
    (old,) = claim_paths(event, "Asha")
    renewal = f"entries/{event.entries()[1]['id']}/claim-link"
    assert refusal(event.post(renewal, event.players[0])) == (403, "forbidden")
    assert refusal(event.players[0].get(f"{event.path}/claim-links")) == (403, "forbidden")
    new = claim_path(event.post(renewal).json())
    assert refusal(signed_in().post(old)) == (404, "not_found")
    assert signed_in().post(new).status_code == 201
    assert refusal(event.post(renewal)) == (409, "not_claimable")


def test_a_link_goes_with_its_entry():
    event = Event()
    (link,) = claim_paths(event, "Asha")
    event.host.delete(f"{event.path}/entries/{event.entries()[0]['id']}")
    assert refusal(signed_in().post(link)) == (404, "not_found")


def test_a_link_that_was_used_during_the_wait_for_the_lock_is_refused():
    (link,) = claim_paths(Event(), "Asha")
    found = claims.find_claim(link.removeprefix("claims/"), address="")
    signed_in().post(link)
    with pytest.raises(Problem, match="has been used"):
        claims.use(claim=found, user=signed_in().user)


@pytest.mark.django_db(transaction=True)
def test_of_many_who_use_a_link_at_once_one_enters():
    event, rivals = Event(), [signed_in() for _ in range(4)]
    (link,) = claim_paths(event, "Asha")
    answers = race(*[partial(rival.post, link) for rival in rivals])
    assert sorted(answer.status_code for answer in answers) == [201, 404, 404, 404]
    assert event.entries() == [next(each.json() for each in answers if each.status_code == 201)]
