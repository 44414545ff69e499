"""Durable moves a second, beside boardgame.io and beside the bare SQL.

Each side has one server process, the same PostgreSQL and the same clients. They take turns, and
the one that waits is suspended. Ours is `serve`, with its workers and default match terms, so
every turn also puts a notice in an inbox.
"""

import argparse
import json
import platform
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import psutil
import psycopg
from django.conf import settings

from benchmarks.rig import (
    Rig,
    cpu_seconds,
    family,
    open_matches,
    percentile,
    rig,
    serving,
    sql,
    wait_for_the_outbox,
)
from tests.e2e.harness import Process, environment, eventually, free_port

PEER = Path(__file__).parent / "peer"
WARM_UP_SECONDS = 5
#: A side whose work lags further behind its answers could not keep up its rate.
LONGEST_LAG_SECONDS = 3
UNTUNED = {"WEB_ON_ONE_CORE": "off", "PYTHONMALLOC": "pymalloc", "GLIBC_TUNABLES": ""}


@dataclass
class Side:
    name: str
    key: str
    parts: dict[str, list[psutil.Process]]
    finish: Callable[[], object]  # Waits for the work that its answers have left behind.
    milliseconds: list[float] = field(default_factory=list)
    rates: list[float] = field(default_factory=list)
    cpu: dict[str, float] = field(default_factory=dict)
    answered: int = 0  # With the warm-up.

    @property
    def rate(self) -> float:
        return sum(self.rates) / len(self.rates)

    def signal(self, how: Callable[[psutil.Process], None]) -> None:
        for processes in self.parts.values():
            for process in processes:
                how(process)


Driver = Callable[..., Any]


@contextmanager
def driver() -> Iterator[Driver]:
    pipe = subprocess.PIPE
    with subprocess.Popen(["node", PEER / "driver.js"], stdin=pipe, stdout=pipe, text=True) as node:

        def ask(job: str, **details: object) -> Any:
            print(json.dumps({"do": job, **details}), file=node.stdin, flush=True)
            return json.loads(node.stdout.readline() or "null") or sys.exit(
                "The driver has failed."
            )

        yield ask


def start_ours(stack: ExitStack, bench: Rig, ask: Driver, matches: int) -> Side:
    tables = [table._asdict() for table in open_matches(matches)]
    server = stack.enter_context(serving(bench))
    ask("seat_ours", port=server.port, tables=tables)
    web = server.child("project web")
    workers = [each for each in family(web.parent()) if each != web]
    parts = {"server": [web], "workers": workers}
    return Side("rummy-server", "ours", parts, wait_for_the_outbox)


def start_peer(stack: ExitStack, bench: Rig, ask: Driver, matches: int) -> Side:
    sql("CREATE DATABASE peer")
    port, host = free_port(), str(bench.data.socket_folder)
    pool = {"max": settings.WEB_THREADS}
    database = json.dumps({"host": host, "username": "rummy", "database": "peer", "pool": pool})
    command = ["node", PEER / "server.js", str(port), database]
    server = Process(command, environment(NODE_ENV="production"), quiet=True)
    stack.enter_context(closing(server)).start()
    eventually(lambda: "ready" in server.output)
    ask("seat_peer", port=port, count=matches)
    # It answers a move before storing it.
    return Side(
        "boardgame.io", "peer", {"server": [psutil.Process(server.pid)]}, lambda: time.sleep(1)
    )


def take_turn(side: Side, bench: Rig, ask: Driver, **load: float) -> None:
    def meters() -> dict[str, float]:
        parts = side.parts | {"PostgreSQL": family(bench.postgres)}
        return {name: cpu_seconds(processes) for name, processes in parts.items()}

    side.signal(psutil.Process.resume)
    side.finish()
    before, played = meters(), ask("play", side=side.key, **load)
    ended = time.monotonic()
    side.finish()
    assert time.monotonic() - ended < LONGEST_LAG_SECONDS, f"{side.name} has fallen behind."
    for name, seconds in meters().items():
        side.cpu[name] = side.cpu.get(name, 0) + seconds - before[name]
    side.milliseconds += played["milliseconds"]
    side.answered += len(played["milliseconds"])
    side.rates.append(len(played["milliseconds"]) / played["seconds"])
    side.signal(psutil.Process.suspend)


def report(side: Side) -> None:
    moves = len(side.milliseconds)
    p50, p99 = (percentile(side.milliseconds, rank) for rank in (50, 99))
    each = {name: 1000 * seconds / moves for name, seconds in side.cpu.items()}
    shares = ", ".join(f"{name} {cost:.2f}" for name, cost in each.items())
    print(
        f"{side.name}: {side.rate:.0f} moves/s ({min(side.rates):.0f} to {max(side.rates):.0f}), "
        f"p50 {p50:.0f} ms, p99 {p99:.0f} ms, CPU {sum(each.values()):.2f} ms a move ({shares})"
    )


def check_stored(bench: Rig, ours: Side, peer: Side) -> None:
    assert sql("SELECT count(move) FROM matches_event") == ours.answered
    with psycopg.connect(bench.variables["DATABASE_URL"], dbname="peer") as database:
        moves = """SELECT sum((state->>'_stateID')::integer) FROM "Games" """
        assert database.execute(moves).fetchone() == (peer.answered,)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=1000)
    parser.add_argument("--clients", type=int, default=16)
    parser.add_argument("--turns", type=int, default=6, help="for each side")
    parser.add_argument("--seconds", type=int, default=10, help="of each turn")
    parser.add_argument("--untuned", action="store_true", help="on any core, in small pages")
    asked = parser.parse_args()
    if asked.matches < asked.clients:
        parser.error("Each client needs a match.")

    with rig() as bench, ExitStack() as stack:
        from benchmarks import floor

        assert sql("SHOW fsync") == sql("SHOW synchronous_commit") == "on"
        bench.variables |= UNTUNED if asked.untuned else {}
        ask = stack.enter_context(driver())
        ours, peer = (start(stack, bench, ask, asked.matches) for start in (start_ours, start_peer))
        for side in (ours, peer):
            stack.callback(side.signal, psutil.Process.resume)
            take_turn(side, bench, ask, clients=asked.clients, seconds=WARM_UP_SECONDS)
            side.milliseconds, side.rates, side.cpu = [], [], {}
        for side in [ours, peer] * asked.turns:
            take_turn(side, bench, ask, clients=asked.clients, seconds=asked.seconds)
        print(f"Python {platform.python_version()} from {sys.base_prefix}")
        report(ours)
        report(peer)
        pairs = (f"{one / other:.2f}" for one, other in zip(ours.rates, peer.rates, strict=True))
        print(f"Turn by turn: {', '.join(pairs)}")
        print(f"The peer's logs grew to {peer.answered / asked.matches:.0f} moves a match")
        check_stored(bench, ours, peer)
        notices = sql("SELECT sum(seq) FROM notifications_inbox")
        turns = sql("SELECT count(*) FROM matches_event WHERE data->>'type' = 'turn_started'")
        print(f"rummy-server stored {notices - 2 * asked.matches} notices for {turns} turns")
        print(floor.measure(bench, clients=asked.clients, seconds=asked.seconds))
    print(f"ratio: {ours.rate / peer.rate:.2f}")


if __name__ == "__main__":
    main()
