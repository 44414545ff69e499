"""Plays one match over the API, through lost connections and restarts of the server.

    python examples/bot.py http://127.0.0.1:8000             # against one of the server's bots
    python examples/bot.py http://127.0.0.1:8000 K7M2QX9P    # joins by invite code

It signs up as a guest, unless RUMMY_TOKEN holds a token. It needs only Python.
"""

import argparse
import json
import os
import random
import time
import uuid
from collections.abc import Iterator
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

Json = dict[str, Any]

SILENCE_SECONDS = 40  # A stream says something every 15 s, so one this quiet is dead.
OVERTAKEN = {"stale_version", "turn_expired", "match_not_active"}


class RefusedError(Exception):
    def __init__(self, answer: HTTPError) -> None:
        # A proxy's refusal, unlike the server's, has no code.
        is_problem = answer.headers.get_content_type() == "application/problem+json"
        problem = json.load(answer) if is_problem else {}
        super().__init__(problem.get("detail", str(answer)))
        self.code = problem.get("code")


class Client:
    def __init__(self, server: str, token: str | None) -> None:
        self.base, self.token = f"{server.rstrip('/')}/api/v1", token
        self.token = token or self.call("/accounts/guest", {})["token"]

    def call(self, path: str, body: Json | None = None) -> Json:
        """GET, or POST a body. Every try has the same key, so a move is never made twice."""
        headers = {"Content-Type": "application/json", "Idempotency-Key": str(uuid.uuid4())}
        while True:
            try:
                with self._open(path, headers, body) as answer:
                    return dict(json.load(answer))
            except (OSError, HTTPException) as error:
                wait_to_retry(error)

    def events(self, match: str, after: int) -> Iterator[Json]:
        """Each event after that `seq` exactly once, however often the stream breaks."""
        while True:
            try:
                with self._open(f"/stream?match={match}&after={after}", {}) as lines:
                    for line in lines:
                        is_whole_message = line.startswith(b"data:") and line.endswith(b"\n")
                        if is_whole_message and (event := json.loads(line[5:]))["type"] != "chat":
                            after = event["seq"]
                            yield event
                raise ConnectionError("The stream has ended.")
            except (OSError, HTTPException) as error:
                wait_to_retry(error)

    def _open(self, path: str, headers: dict[str, str], body: Json | None = None) -> Any:
        if self.token:
            headers = headers | {"Authorization": f"Bearer {self.token}"}
        data = None if body is None else json.dumps(body).encode()
        return urlopen(Request(self.base + path, data, headers), timeout=SILENCE_SECONDS)


def wait_to_retry(error: Exception) -> None:
    """Raises if the server has refused, since asking again would change nothing."""
    seconds = 1
    if isinstance(error, HTTPError):
        if error.code < 500 and error.code != 429:
            raise RefusedError(error) from None
        if (asked := error.headers.get("Retry-After", "")).isdecimal():
            seconds = int(asked)
    print(f"Trying again: {error}", flush=True)
    time.sleep(seconds + random.random())  # So that clients don't all come back at once.


def choose(client: Client, view: Json) -> Json:
    if "draw_stock" in view["you"]["actions"]:
        return {"type": "draw", "source": "stock"}
    terms = {"variant": view["variant"], "rules": view["rules"]}
    hand = {"cards": view["you"]["hand"], "wild_rank": view["round"]["wild_rank"]}
    best = client.call("/hands/arrange", terms | hand)
    return {"type": "declare" if best["complete"] else "discard", "card": best["discard"]}


def play(client: Client, view: Json) -> Json:
    path, events = f"/matches/{view['id']}", client.events(view["id"], view["seq"])
    while view["status"] in {"waiting", "active"}:
        if {"draw_stock", "discard"} & set(view["you"]["actions"]):
            move = choose(client, view) | {"version": view["version"]}
            try:
                view = client.call(f"{path}/moves", move)
                continue
            except RefusedError as refusal:
                if refusal.code not in OVERTAKEN:
                    raise
        # Wait for something that the view doesn't show yet.
        next(event for event in events if event["seq"] > view["seq"])
        view = client.call(path)
    return view


def main() -> None:
    parser = argparse.ArgumentParser(description="Plays one match of rummy.")
    parser.add_argument("server")
    parser.add_argument("invite_code", nargs="?")
    arguments = parser.parse_args()
    if not arguments.server.startswith(("http://", "https://")):
        parser.error("the server's address starts with http:// or https://")
    client = Client(arguments.server, os.environ.get("RUMMY_TOKEN"))
    if arguments.invite_code:
        view = client.call("/matches/join", {"invite_code": arguments.invite_code})
    else:
        view = client.call("/matches", {"bots": ["medium"]})
    print(f"Playing {view['id']}", flush=True)
    view = play(client, view)
    print(f"The match is {view['status']}. Place: {view['seats'][view['you']['seat']]['place']}")


if __name__ == "__main__":
    try:
        main()
    except RefusedError as refusal:
        raise SystemExit(f"Refused: {refusal}") from None
