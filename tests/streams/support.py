"""Reading Server-Sent Events, from bytes or from a real server."""

import json
from contextlib import contextmanager
from typing import NamedTuple

from tests.e2e.harness import MANAGE, Process, Server, eventually


class Message(NamedTuple):
    id: int | None
    data: dict


def parse(lines):
    """The messages, each with the id that its own block names."""
    fields = {}
    for line in lines:
        if line:
            name, _, value = line.partition(": ")
            fields[name] = value
            continue
        if "data" in fields:
            yield Message(int(fields["id"]) if "id" in fields else None, json.loads(fields["data"]))
        fields = {}


@contextmanager
def listening(http, player=None, headers=None, **query):
    """The messages of a stream that is open once this is entered."""
    token = {"Authorization": f"Bearer {player.token}"} if player else {}
    with http.stream("GET", "/api/v1/stream", params=query, headers=token | (headers or {})) as sse:
        assert sse.status_code == 200, sse.read()
        yield parse(_without_waiting_for_ever(sse.iter_lines()))


def _without_waiting_for_ever(lines):
    beats = 0
    for line in lines:
        beats += line == ": keep-alive"
        assert beats < 5, "What the test waits for has not come."
        yield line


def until(messages, type):
    """The data of the messages up to the next of that type."""
    taken = []
    for message in messages:
        taken.append(message.data)
        if message.data["type"] == type:
            return taken
    raise AssertionError(f"The stream ended after {taken}.")


class Web(Server):
    """One web process, with no workers, on a database that is migrated."""

    def __init__(self, **variables):
        super().__init__((*MANAGE, "web"), **variables)

    def start(self):
        Process.start(self)
        eventually(lambda: not self.is_running or self.http.get("/health/live").is_success)
        assert self.is_running, self.output
        return self
