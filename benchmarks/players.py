"""Clients that play many matches in turn over HTTP, each sending one move at a time."""

import http.client
import json
import random
import threading
import time
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

from benchmarks.rig import Table


class Client:
    """Keeps a connection to each port, and sends each request to any of them."""

    def __init__(self, ports: Sequence[int]) -> None:
        self._links = [http.client.HTTPConnection("127.0.0.1", port, timeout=30) for port in ports]

    def send(self, path: str, token: str, body: object = None, key: str = "") -> tuple[int, Any]:
        """A GET unless there is a body. The status is 0 if no answer came."""
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        method, content = ("GET", None) if body is None else ("POST", json.dumps(body).encode())
        if body is not None:
            headers["Idempotency-Key"] = key or uuid4().hex
        link = random.choice(self._links)
        try:
            link.request(method, f"/api/v1/{path}", content, headers)
            answer = link.getresponse()
            return answer.status, json.loads(answer.read() or "null")
        except (OSError, http.client.HTTPException):
            link.close()
            return 0, None

    def close(self) -> None:
        for link in self._links:
            link.close()


@dataclass
class Seated:
    """A match of two people, who draw from the stock and throw that card."""

    table: Table
    drawn: str | None = None
    key: str = ""  # That of a move that has had no answer yet.

    @property
    def token(self) -> str:
        return self.table.tokens[self.table.turn]

    def move(self, client: Client) -> int:
        move = {"type": "discard", "card": self.drawn}
        move = move if self.drawn else {"type": "draw", "source": "stock"}
        self.key = self.key or uuid4().hex
        body = {"version": self.table.version, **move}
        status, view = client.send(f"matches/{self.table.id}/moves", self.token, body, self.key)
        if status == 200:
            turn = view["round"]["turn"] if view["round"] else 0
            self.table = self.table._replace(turn=turn, version=view["version"])
            self.drawn, self.key = view["you"]["drawn"], ""
        return status


@dataclass
class Log:
    answers: list[tuple[int, float]] = field(default_factory=list)  # A status and its seconds.

    @property
    def statuses(self) -> dict[int, int]:
        return dict(Counter(status for status, _ in self.answers))

    def milliseconds(self, wanted: int = 200) -> list[float]:
        return [1000 * seconds for status, seconds in self.answers if status == wanted]


def seated(tables: Iterable[Table]) -> deque[Seated]:
    return deque(map(Seated, tables))


@contextmanager
def playing(
    matches: deque[Seated], ports: Sequence[int], *, clients: int, rate: float | None = None
) -> Iterator[Log]:
    """Move while the block lasts: `rate` times a second in all, or as fast as answers come."""
    log, stop = Log(), threading.Event()
    apart = clients / rate if rate else 0.0

    def play(due: float) -> None:
        with closing(Client(ports)) as client:
            while not stop.wait(max(0.0, due - time.monotonic())):
                match, sent = matches.popleft(), time.monotonic()
                status = match.move(client)
                log.answers.append((status, time.monotonic() - sent))
                matches.append(match)
                due = time.monotonic() + 1 if status == 503 else due + apart

    starts = (time.monotonic() + apart * number / clients for number in range(clients))
    threads = [threading.Thread(target=play, args=[start]) for start in starts]
    for thread in threads:
        thread.start()
    try:
        yield log
    finally:
        stop.set()
        for thread in threads:
            thread.join()
