from datetime import timedelta
from ipaddress import ip_network

import pytest
from django.utils import timezone

from accounts.models import User
from tests.support import Api, new_user, wrong_fields

pytestmark = [pytest.mark.urls("tests.api.probes"), pytest.mark.django_db]


def make_guests(count):
    """Their names in the list's order. Three at a time tie on the first column."""
    start = timezone.now() - timedelta(days=1)
    User.objects.bulk_create(
        User(
            username=f"u{n}",
            username_key=f"u{n}",
            is_guest=True,
            created_at=start + timedelta(microseconds=n // 3),
        )
        for n in range(count)
    )
    return list(User.objects.order_by("-created_at", "id").values_list("username", flat=True))


@pytest.mark.parametrize(("count", "pages"), [(0, 1), (2, 1), (8, 4), (9, 5)])
def test_following_next_gives_each_row_once(count, pages, django_assert_num_queries):
    expected = make_guests(count)
    new_user("filtered-out")
    seen, url = [], "users?guest=true&limit=2"
    with django_assert_num_queries(pages):
        while url:
            body = Api().get(url).json()
            seen, url = seen + body["results"], body["next"]
    assert seen == expected


def test_rows_that_come_and_go_do_not_shift_the_next_page():
    expected = make_guests(4)
    first = Api().get("users?guest=true&limit=2").json()
    new_user(is_guest=True)
    User.objects.filter(username__in=first["results"]).delete()
    assert Api().get(first["next"]).json() == {"results": expected[2:], "next": None}


def test_the_limit_is_50_by_default_and_clamped_to_200():
    make_guests(201)
    assert len(Api().get("users?guest=true").json()["results"]) == 50
    assert len(Api().get(f"users?guest=true&limit={10**30}").json()["results"]) == 200


@pytest.mark.parametrize(
    "query",
    ["limit=0", "limit=-1", "limit=x", "limit=²", "cursor=x", "cursor=%00", "guest=1", "gest=true"],
)
def test_a_bad_parameter_is_named(query):
    assert wrong_fields(Api().get(f"users?{query}")) == {query.partition("=")[0]}


def test_next_is_https_only_on_a_trusted_proxys_word(settings):
    make_guests(2)

    def following():
        headers = {"X-Forwarded-Proto": "https"}
        return Api().get("users?guest=true&limit=1", headers=headers).json()["next"]

    assert following().startswith("http://")
    settings.TRUSTED_PROXIES = [ip_network("127.0.0.1")]
    assert following().startswith("https://")
