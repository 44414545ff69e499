"""A client that repeats each request, under one idempotency key, until it is answered."""

import random
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from uuid import uuid4

from benchmarks.chaos.journal import Answered, Journal, Json
from benchmarks.players import Client

PAUSE_SECONDS = (0.5, 2.0)

#: Few kills fall between a commit and its answer, so this share of answers is treated as lost.
REPEATED = 0.1

#: What a move may meet when a time-out or a tournament's worker has come first.
OVERTAKEN = {"stale_version", "turn_expired", "match_not_active"}


class StoppedError(Exception):
    """The run is over."""


class RefusedError(Exception):
    def __init__(self, path: str, problem: Json) -> None:
        super().__init__(f"{path} was refused as {problem['code']}: {problem['detail']}")
        self.code = problem["code"]


class Caller:
    """For one thread."""

    def __init__(
        self, ports: Sequence[int], journal: Journal, stop: threading.Event, lot: random.Random
    ) -> None:
        self.journal, self.lot = journal, lot
        self._client, self._stop = Client(ports), stop

    def pause(self) -> None:
        if self._stop.wait(self.lot.uniform(*PAUSE_SECONDS)):
            raise StoppedError

    def get(self, path: str, token: str) -> Json:
        return self._insist(path, token)

    def post(self, path: str, token: str, body: Json) -> Json:
        key = uuid4().hex
        answer = self._insist(path, token, body, key)
        if self.lot.random() < REPEATED:
            self.journal.repeated.append(key)
            again = None
            with suppress(RefusedError):
                again = self._insist(path, token, body, key)
            if again != answer:
                self.journal.surprises.append(f"{path} answered one key in two ways.")
        return answer

    def move(self, view: Json, token: str, move: Json) -> Json:
        """Gives the view afterwards, whether the move was made or overtaken."""
        path = f"matches/{view['id']}"
        body = move if move["type"] == "resign" else {"version": view["version"], **move}
        try:
            after = self.post(f"{path}/moves", token, body)
        except RefusedError as refusal:
            if refusal.code not in OVERTAKEN:
                raise
            if refusal.code == "turn_expired":
                self.journal.too_late.setdefault((view["id"], view["seq"]), time.time())
            return self.get(path, token)
        made = {"seat": view["you"]["seat"], **move}
        self.journal.moves.append(Answered(view["id"], after["version"], made))
        return after

    def close(self) -> None:
        self._client.close()

    def _insist(self, path: str, token: str, body: Json | None = None, key: str = "") -> Json:
        while True:
            status, answer = self._client.send(path, token, body, key)
            if 200 <= status < 300:
                return answer
            if 400 <= status < 500:
                raise RefusedError(path, answer)
            if status not in {0, 503}:
                self.journal.surprises.append(f"{path} answered {status}.")
            if key:
                self.journal.retried.add(key)
            self.pause()
