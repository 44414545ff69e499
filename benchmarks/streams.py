"""What idle streams cost one web process, and how soon an event reaches one of them.

Runs a PostgreSQL and a web process of its own, on loopback. Each stream has its own user: two to
a match, of whom one follows the match and the other all of their matches.
"""

import argparse
import asyncio
import json
import os
import resource
import secrets
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from typing import NamedTuple
from uuid import UUID

import django
import psutil
from django.conf import settings
from django.db import connection, connections, transaction

from project.data_dir import DataDir
from project.launcher.cluster import Cluster
from project.launcher.database import migrate
from tests.streams.support import Web

OPENING_AT_ONCE = 20
MOVES_A_SECOND = 20
IDLE_SECONDS = 15  # Every stream is checked once.


class Table(NamedTuple):
    id: UUID
    tokens: list[str]


def make_tables(count: int) -> list[Table]:
    from accounts.tokens import issue_token
    from games.matches import actions
    from games.matches.api.requests import NewMatchSerializer, terms_of
    from project.api.fields import validated
    from tests.support import new_user

    terms, tables = terms_of(validated(NewMatchSerializer(data={}))), []
    for _ in range(count):
        with transaction.atomic():
            users = [new_user(), new_user()]
            match = actions.create_match(user=users[0], terms=terms, others=users[1:])
            tables.append(Table(match.id, [issue_token(user) for user in users]))
    connection.cursor().execute("ANALYZE")
    return tables


def resign(table: Table) -> float:
    """End the match by the usual write path, and give the time just before its COMMIT."""
    from games.matches.writer import writing
    from games.rummy.moves import Resign

    with transaction.atomic():
        with writing(table.id) as writer:
            writer.move(Resign(0))
        return time.perf_counter()


class Listeners:
    """Open streams, which note when the end of their match arrives."""

    def __init__(self, port: int) -> None:
        self.port = port
        self.tasks: list[asyncio.Task[None]] = []
        self.arrivals: list[tuple[UUID, float]] = []
        self._opening = asyncio.Semaphore(OPENING_AT_ONCE)

    async def open(self, tables: list[Table]) -> None:
        await asyncio.gather(
            *(self._open(f"?match={table.id}", table.tokens[0]) for table in tables),
            *(self._open("", table.tokens[1]) for table in tables),
        )

    async def _open(self, query: str, token: str) -> None:
        async with self._opening:
            reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
            headers = f"Host: localhost\r\nAuthorization: Bearer {token}\r\n"
            writer.write(f"GET /api/v1/stream{query} HTTP/1.1\r\n{headers}\r\n".encode())
            if b" 200 " not in (status := await reader.readline()):
                raise SystemExit(f"A stream was refused: {status!r}")
        self.tasks.append(asyncio.create_task(self._listen(reader, writer)))

    async def _listen(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer):
            async for line in reader:
                if b'"type":"finished"' in line:
                    match_id = UUID(json.loads(line.removeprefix(b"data:"))["match"])
                    self.arrivals.append((match_id, time.perf_counter()))


def count_connections() -> int:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT count(*) FROM pg_stat_activity"
            " WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()"
        )
        return cursor.fetchone()[0]


async def measure_idling(web: psutil.Process, listeners: Listeners, tables: list[Table]) -> None:
    # The first few streams pay for imports, threads and connections, which all later ones share.
    first, rest = tables[:OPENING_AT_ONCE], tables[OPENING_AT_ONCE:]
    await listeners.open(first)
    memory = web.memory_info().rss
    await listeners.open(rest)
    cpu = sum(web.cpu_times()[:2])
    await asyncio.sleep(IDLE_SECONDS)
    each = (web.memory_info().rss - memory) / (2 * len(rest))
    print(f"Streams open:         {sum(not task.done() for task in listeners.tasks)}")
    print(f"Memory for each:      {each / 1000:.1f} KB")
    print(f"CPU while idle:       {(sum(web.cpu_times()[:2]) - cpu) / IDLE_SECONDS:.1%} of a core")
    print(f"Threads:              {web.num_threads()}")
    print(f"Database connections: {await asyncio.to_thread(count_connections)}")


async def measure_delay(listeners: Listeners, tables: list[Table]) -> None:
    commits = {}
    for table in tables:
        commits[table.id] = await asyncio.to_thread(resign, table)
        await asyncio.sleep(1 / MOVES_A_SECOND)
    async with asyncio.timeout(2 * IDLE_SECONDS):
        while len(listeners.arrivals) < 2 * len(tables):
            await asyncio.sleep(0.1)
    delays = [1000 * (at - commits[match_id]) for match_id, at in listeners.arrivals]
    cuts = statistics.quantiles(delays, n=100, method="inclusive")
    print(
        f"Commit to arrival:    p50 {cuts[49]:.1f} ms, p99 {cuts[98]:.1f} ms, "
        f"worst {max(delays):.1f} ms, of {len(delays)}"
    )


async def measure(web: Web, tables: list[Table], moves: int) -> None:
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(1))  # One connection.
    listeners = Listeners(web.port)
    await measure_idling(psutil.Process(web.pid), listeners, tables)
    await measure_delay(listeners, tables[:moves])
    await asyncio.to_thread(connections.close_all)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--streams", type=int, default=5000)
    parser.add_argument("--moves", type=int, default=600, help="at most one for each match")
    arguments = parser.parse_args()
    if arguments.streams < 100 or arguments.moves < 1:
        parser.error("Measure at least 100 streams and one move.")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (arguments.streams + 256, most_files))

    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        stack.enter_context(Cluster(DataDir(folder)).running())
        variables = {"DATA_DIR": str(folder), "SECRET_KEY": secrets.token_hex(32)}
        set_up_django(variables)
        tables = make_tables(arguments.streams // 2)
        connection.close()
        web = stack.enter_context(closing(Web(**variables))).start()
        asyncio.run(measure(web, tables, arguments.moves))


def set_up_django(variables: dict[str, str]) -> None:
    for name in ("DATABASE_URL", "BROKER_URL"):  # Never the developer's own.
        os.environ.pop(name, None)
    os.environ.update(variables, DJANGO_SETTINGS_MODULE="project.settings")
    django.setup()
    assert settings.DATA_DIR.samefile(variables["DATA_DIR"]), "An import has read the settings."
    migrate()


if __name__ == "__main__":
    main()
