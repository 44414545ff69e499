import pytest

from games.notifications import devices
from games.notifications.models import Device, VapidKey
from tests.api.test_contract import check_exactly
from tests.notifications.support import Browser, another_device
from tests.support import Api, race, refusal, signed_in, wrong_fields

pytestmark = pytest.mark.django_db


def listed(player):
    return player.get("push/devices").json()["results"]


def test_a_token_has_one_device_which_goes_with_it():
    me = signed_in()
    other, browser = another_device(me), Browser("https://push.test/new")
    Browser("https://push.test/old").subscribe(me)
    device = browser.subscribe(me).json()
    assert browser.subscribe(me).json() == device
    assert (listed(me), listed(other)) == ([device], [device | {"current": False}])
    me.delete("tokens/current")
    assert not Device.objects.exists()


def test_only_its_owner_removes_a_device():
    me = signed_in()
    path = f"push/devices/{Browser().subscribe(me).json()['id']}"
    assert refusal(signed_in().delete(path)) == (404, "not_found")
    assert me.delete(path).status_code == 204
    assert listed(me) == []


def test_the_limit_and_the_queries_of_a_full_list(django_assert_num_queries):
    me = signed_in()
    for n in range(devices.MOST_DEVICES):
        Browser(f"https://push.test/{n}").subscribe(another_device(me))
    refused = Browser("https://push.test/more").subscribe(me)
    assert refusal(refused) == (409, "too_many_push_devices")
    assert Browser("https://push.test/0").subscribe(me).status_code == 200
    with django_assert_num_queries(2):
        check_exactly("push/devices", me.get("push/devices"))


def test_a_bad_subscription_is_refused_by_field():
    body = {"endpoint": "http://push.test/", "keys": {"p256dh": "B" + "A" * 86, "auth": "é"}}
    wrong = wrong_fields(signed_in().put("push/web", body))
    assert wrong == {"endpoint", "keys.p256dh", "keys.auth"}


def test_fcm_is_off_without_credentials():
    assert Api().get("push").json()["channels"] == ["email", "web_push"]
    assert refusal(signed_in().put("push/fcm", {"registration_token": "t"})) == (409, "channel_off")


def test_the_purge_takes_only_a_device_whose_token_is_gone():
    kept = Browser().subscribe(signed_in()).json()["id"]
    Device.objects.create(token_id=kept, channel="fcm", address="orphan")
    devices.purge()
    assert str(Device.objects.get().id) == kept


@pytest.mark.django_db(transaction=True)
def test_two_devices_cannot_both_take_the_last_place(monkeypatch):
    monkeypatch.setattr(devices, "MOST_DEVICES", 1)
    me = signed_in()
    other, first, second = another_device(me), Browser(), Browser("https://push.test/2")
    answers = race(lambda: first.subscribe(me), lambda: second.subscribe(other))
    assert sorted(answer.status_code for answer in answers) == [200, 409]


@pytest.mark.django_db(transaction=True)
def test_processes_that_start_together_agree_on_one_key():
    keys = race(*[lambda: Api().get("push").json()["vapid_public_key"]] * 4)
    assert len(set(keys)) == VapidKey.objects.count() == 1
