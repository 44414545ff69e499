from datetime import timedelta
from ipaddress import ip_network

import pytest
from django.db.models import F

from project.api.models import RateCounter
from project.api.problems import FORBIDDEN, Problem
from project.api.rate_limits import Limit, client_address, counting_failures, spend
from project.api.tasks import purge
from tests.support import race

THREE = Limit("three", 3, timedelta(minutes=1))
ONE = Limit("one", 1, timedelta(minutes=1))


def is_allowed(limit=THREE, key="a"):
    try:
        spend(limit, key)
    except Problem:
        return False
    return True


def wait(seconds):
    RateCounter.objects.update(expires_at=F("expires_at") - timedelta(seconds=seconds))


def test_each_limit_and_key_counts_alone(db):
    assert [is_allowed() for _ in range(4)] == [True, True, True, False]
    assert is_allowed(key="b")
    assert is_allowed(ONE)


def test_a_refusal_says_when_the_window_ends(db):
    spend(ONE, "a")
    wait(50)
    with pytest.raises(Problem) as refused:
        spend(ONE, "a")
    response = refused.value.response()
    assert response.status_code == 429
    assert 5 < int(response["Retry-After"]) <= 10
    wait(10)
    assert [is_allowed(ONE), is_allowed(ONE)] == [True, False]


def test_the_purge_takes_only_ended_windows(db):
    spend(ONE, "old")
    wait(60)
    spend(ONE, "new")
    purge()
    assert RateCounter.objects.count() == 1
    assert not is_allowed(ONE, "new")


def test_limits_can_be_switched_off(settings):
    settings.RATE_LIMITS = False
    assert all(is_allowed() for _ in range(5))


def test_only_failures_count_and_a_refused_attempt_costs_nothing(db):
    def attempt(error=None):
        with counting_failures((THREE, "a"), (ONE, "a")):
            if error:
                raise error

    for _ in range(5):
        attempt()
    with pytest.raises(Problem, match="Wrong"):
        attempt(Problem(FORBIDDEN, "Wrong."))
    with pytest.raises(Problem, match="Too many"):
        attempt()
    assert [is_allowed() for _ in range(3)] == [True, True, False]


@pytest.mark.django_db(transaction=True)
def test_a_limit_holds_across_connections():
    assert sum(race(*[is_allowed] * 10)) == 3


@pytest.mark.parametrize(
    ("peer", "forwarded", "client"),
    [
        ("203.0.113.9", "198.51.100.1", "203.0.113.9"),
        ("10.0.0.1", "", "10.0.0.1"),
        ("10.0.0.1", "198.51.100.1, 203.0.113.9, 10.0.0.2", "203.0.113.9"),
        ("10.0.0.1", "198.51.100.1, nonsense", "10.0.0.1"),
        ("::ffff:10.0.0.1", "::ffff:203.0.113.9", "203.0.113.9"),
        ("2001:db8:1:2:3:4:5:6", "", "2001:db8:1:2::/64"),
        ("", "198.51.100.1", "unknown"),
    ],
)
def test_the_client_is_the_first_hop_that_is_no_trusted_proxy(
    rf, settings, peer, forwarded, client
):
    settings.TRUSTED_PROXIES = [ip_network("10.0.0.0/8")]
    assert client_address(rf.get("/", REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR=forwarded)) == client
