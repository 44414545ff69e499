"""How the example bot takes failures. It plays a match in `tests/e2e/test_streams.py`."""

import io
import runpy
import sys
import time
from email.message import Message
from types import SimpleNamespace
from urllib.error import HTTPError

import pytest

from tests.e2e.harness import ROOT

bot = SimpleNamespace(**runpy.run_path(str(ROOT / "examples/bot.py")))


def answer(status, header, value, body=b""):
    headers = Message()
    headers[header] = value
    return HTTPError("", status, "", headers, io.BytesIO(body))


@pytest.mark.parametrize(
    ("media_type", "body", "code"),
    [
        ("application/problem+json", b'{"code": "match_full", "detail": "Full."}', "match_full"),
        ("text/html", b"<h1>Conflict</h1>", None),
    ],
)
def test_it_stops_at_a_refusal_by_the_server_or_a_proxy(media_type, body, code):
    with pytest.raises(bot.RefusedError) as refusal:
        bot.wait_to_retry(answer(409, "Content-Type", media_type, body))
    assert refusal.value.code == code


@pytest.mark.parametrize(("asked", "seconds"), [("7", 7), ("Fri, 01 Jan 2027 00:00:00 GMT", 1)])
def test_it_waits_as_long_as_it_is_asked_in_seconds(asked, seconds, monkeypatch):
    waits = []
    monkeypatch.setattr(time, "sleep", waits.append)
    bot.wait_to_retry(answer(503, "Retry-After", asked))
    assert [int(wait) for wait in waits] == [seconds]


def test_it_does_not_retry_an_address_that_can_never_work(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["bot.py", "localhost:8000"])
    monkeypatch.setattr(time, "sleep", lambda seconds: pytest.fail("It retried."))
    with pytest.raises(SystemExit):
        bot.main()
    assert "http://" in capsys.readouterr().err
