from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from accounts import authentication, tokens
from accounts.models import Token
from accounts.tokens import issue_token
from tests.matches.support import all_of
from tests.support import Api, race, refusal, signed_in

pytestmark = pytest.mark.django_db

PASSWORD = "three jokers"


@pytest.fixture
def api():
    return signed_in("asha", password=PASSWORD)


def sign_in(device=""):
    body = {"username": "asha", "password": PASSWORD, "device": device}
    return Api(Api().post("tokens", body).json()["token"])


def statuses(*clients):
    return [client.get("me").status_code for client in clients]


def test_the_list_shows_ones_own_devices_and_marks_this_one(api):
    sign_in("laptop")
    signed_in()
    devices = all_of(api, "me/tokens?limit=1")
    assert [(each["device"], each["current"]) for each in devices] == [
        ("laptop", False),
        ("", True),
    ]
    assert set(devices[0]) == {"id", "device", "created_at", "last_used_at", "current"}


def test_the_list_costs_two_queries(api, django_assert_num_queries):
    for _ in range(10):
        issue_token(api.user)
    with django_assert_num_queries(2):
        assert len(api.get("me/tokens").json()["results"]) == 11


def test_last_use_is_written_only_when_it_is_stale(api, django_assert_num_queries):
    start = timezone.now()
    Token.objects.update(last_used_at=start - timedelta(minutes=6))
    for queries in (2, 1):
        with django_assert_num_queries(queries):
            api.get("me")
    assert Token.objects.get().last_used_at >= start


def test_only_its_owner_can_revoke_a_device(api):
    laptop = sign_in("laptop")
    path = f"me/tokens/{Token.objects.get(device='laptop').id}"
    assert refusal(signed_in().delete(path)) == (404, "not_found")
    assert api.delete(path).status_code == 204
    assert statuses(api, laptop) == [200, 401]
    assert refusal(api.delete(path)) == (404, "not_found")


def test_all_other_devices_can_be_signed_out(api):
    clients = api, sign_in(), sign_in(), signed_in()
    assert api.delete("me/tokens").status_code == 204
    assert statuses(*clients) == [200, 401, 401, 200]


def test_past_the_limit_signing_in_ends_the_idlest_device(api, monkeypatch, woken):
    monkeypatch.setattr(tokens, "MAX_DEVICES", 2)
    idle = sign_in("idle")
    Token.objects.filter(device="idle").update(last_used_at=timezone.now() - timedelta(days=1))
    assert statuses(sign_in(), api, idle) == [200, 200, 401]
    assert woken == [f"user:{api.user.id}"]


@pytest.mark.django_db(transaction=True)
def test_sign_ins_at_once_keep_to_the_limit(api, monkeypatch):
    monkeypatch.setattr(tokens, "MAX_DEVICES", 2)
    race(*[partial(sign_in, "racer")] * 6)
    assert Token.objects.count() == 2


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        ("delete", "tokens/current", {}),
        ("delete", "me/tokens", {}),
        ("delete", "me/tokens/{}", {}),
        ("patch", "me", {"password": "two pure runs", "current_password": PASSWORD}),
        ("delete", "me", {"current_password": PASSWORD}),
    ],
)
def test_every_revocation_wakes_the_users_streams(api, woken, method, path, body):
    sign_in("laptop")
    getattr(api, method)(path.format(Token.objects.get(device="laptop").id), body)
    assert woken == [f"user:{api.user.id}"]


def test_a_device_signed_out_during_its_request_signs_out_no_other(api, monkeypatch):
    thief = Api(issue_token(api.user))

    def owner_is_quicker(token):
        monkeypatch.undo()
        assert api.delete("me/tokens").status_code == 204

    monkeypatch.setattr(authentication, "note_use", owner_is_quicker)
    answer = thief.delete("me/tokens")
    assert api.get("me").status_code == 200
    assert refusal(answer) == (401, "unauthenticated")
