from datetime import datetime, timedelta, timezone

import pytest

from project.api.fields import rfc3339
from tests.support import Api, refusal, wrong_fields

pytestmark = pytest.mark.urls("tests.api.probes")


def post_raw(body, content_type="application/json", **extra):
    return Api().generic("POST", "echo", body, content_type, **extra)


def test_a_good_body_arrives_as_sent():
    body = {"number": 5, "flag": False, "text": " आशा 🃏 ", "size": 6, "rules": {"target": 101}}
    assert Api().post("echo", body).json() == body


@pytest.mark.parametrize(
    "body",
    [
        b"{",
        b" ",
        b"[]",
        b"null",
        b'"x"',
        b'{"number": NaN}',
        b'{"text": "\xff"}',
        b'{"\\ud800": 1}',
        pytest.param(b"[" * 30_000, id="deep"),
        pytest.param(b'{"number": ' + b"9" * 5000 + b"}", id="huge"),
    ],
)
def test_a_body_that_is_no_json_object_is_invalid(body):
    assert wrong_fields(post_raw(body)) == {"body"}


@pytest.mark.parametrize(
    ("body", "path"),
    [
        (b'{"text": "a\\u0000"}', "text"),
        (b'{"groups": [["\\udc00"]]}', "groups.0.0"),
        (b'{"number": 1e999}', "number"),
        pytest.param(b'{"groups": ' + b"[" * 500 + b"]" * 500 + b"}", "groups", id="deep"),
    ],
)
def test_a_value_that_cannot_be_stored_is_named(body, path):
    assert wrong_fields(post_raw(body)) == {path}


@pytest.mark.parametrize(
    ("field", "values"),
    [
        ("number", ["5", 5.0, True, None, [], 2**53]),
        ("flag", [1, "true", None, {}]),
        ("text", [5, True, [], ""]),
        ("size", ["2", 2.0, 3, [], {}, ""]),
        ("rules", [[], "x", None]),
    ],
)
def test_json_types_are_not_coerced(field, values):
    for value in values:
        assert wrong_fields(Api().post("echo", {field: value})) == {field}, value


def test_every_wrong_or_unknown_field_is_named_by_its_path():
    body = {
        "colour": 1,
        "rules": {"target": "x", "traget": 1},
        "seats": [{}, {"target": None}],
        "groups": [["AS", 2]],
    }
    response = Api().post("echo", body)
    paths = {"colour", "rules.target", "rules.traget", "seats.1.target", "groups.0.1"}
    assert wrong_fields(response) == paths
    assert response.json()["errors"]["rules.traget"] == [
        {"code": "unknown", "message": "There is no such field."}
    ]


@pytest.mark.parametrize(
    "content_type", ["", "application/json", "text/plain", "application/x-www-form-urlencoded"]
)
def test_an_empty_body_is_an_empty_object(content_type):
    assert post_raw(b"", CONTENT_TYPE=content_type).json() == {}


@pytest.mark.parametrize("content_type", ["text/plain", "application/x-www-form-urlencoded", "/"])
def test_a_body_must_be_json(content_type):
    assert refusal(post_raw(b"{}", content_type)) == (415, "unsupported_media_type")


def test_a_body_may_be_64_kb():
    assert post_raw(b"{}".ljust(65_536)).status_code == 200
    assert refusal(post_raw(b"{}".ljust(65_537))) == (413, "too_large")
    assert refusal(post_raw(b"{}".ljust(2_000_000))) == (413, "too_large")


def test_a_trailing_slash_makes_no_difference():
    assert Api().post("echo/", {"number": 1}).json() == {"number": 1}


def test_the_answer_is_json_whatever_is_accepted():
    assert Api().get("echo", headers={"Accept": "text/html"}).json() == {}


def test_times_are_written_in_utc():
    india = timezone(timedelta(hours=5, minutes=30))
    assert rfc3339(datetime(2026, 1, 31, 15, 0, tzinfo=india)) == "2026-01-31T09:30:00.000Z"
