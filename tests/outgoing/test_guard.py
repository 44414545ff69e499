"""The guard is a function of a URL and a resolver's answer. Nothing here opens a socket."""

from ipaddress import ip_network

import pytest

from project.environment import SetupError
from project.outgoing import environment
from project.outgoing.guard import RefusedError, Target, checked_addresses, target_of

TARGET = Target("push.test", 443, "/")
PUBLIC = "93.184.216.34"


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.9", "192.168.1.9", "169.254.1.9"),
        *("100.64.0.9", "224.0.0.9", "::1", "::", "fe80::9", "fd12::9", "ff0e::9", "fec0::9"),
        *("::ffff:10.1.2.3", "::10.1.2.3", "64:ff9b::10.1.2.3", "2002:a01:203::"),
        *("192.0.0.99", "64:ff9b::192.0.0.99", "198.18.0.9", "240.0.0.9", "2001::9"),
    ],
)
def test_one_address_that_is_not_public_spoils_a_name(address):
    with pytest.raises(RefusedError):
        checked_addresses(TARGET, lambda host: [PUBLIC, address])


def test_public_addresses_pass():
    addresses = [PUBLIC, "2606:2800:220:1::9", f"64:ff9b::{PUBLIC}"]
    assert checked_addresses(TARGET, lambda host: addresses) == addresses


def test_the_allow_list_admits_its_networks_and_no_other(settings):
    settings.OUTGOING_ALLOWED_NETWORKS = [ip_network("10.1.0.0/16")]
    assert checked_addresses(TARGET, lambda host: ["10.1.2.3"]) == ["10.1.2.3"]
    with pytest.raises(RefusedError):
        checked_addresses(TARGET, lambda host: ["10.2.2.3"])


@pytest.mark.parametrize(
    "url",
    [
        *("", "http://push.test/", "https://", "https://a:b@push.test/", "https://push.test:0/"),
        *("https://push.test:99999/", "https://push.test/a b", "https://push.test/\r\nX: 1"),
        *("https://пуш.test/", "https://a..test/", "https://[::1/", "https://10.1.2.3/"),
    ],
)
def test_a_url_is_refused_on_its_face(url):
    with pytest.raises(RefusedError):
        target_of(url)


def test_a_url_is_taken_apart():
    assert target_of("https://Push.test:8443/a?b=c#d") == Target("push.test", 8443, "/a?b=c")
    assert target_of("https://push.test:443").origin == "https://push.test"


@pytest.mark.parametrize(
    ("name", "value", "read"),
    [
        ("OUTGOING_ALLOWED_NETWORKS", "push.test", environment.allowed_networks),
        ("VAPID_SUBJECT", "me@example.com", environment.vapid_subject),
        ("FCM_CREDENTIALS", '{"project_id": "rummy"}', environment.fcm_account),
        ("FCM_CREDENTIALS", "no-such-file.json", environment.fcm_account),
    ],
)
def test_a_wrong_setting_is_named(name, value, read, monkeypatch):
    monkeypatch.setenv(name, value)
    with pytest.raises(SetupError, match=name):
        read()
