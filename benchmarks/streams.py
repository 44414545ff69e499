"""What idle streams cost one web process, and how soon an event reaches one of them.

Runs a PostgreSQL and a web process of its own, on loopback. Each stream has its own user: two to
a match, of whom one follows the match and the other all of their matches.
"""

import argparse
import asyncio
import json
import resource
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from uuid import UUID

import psutil
from django.db import connection, connections, transaction

from benchmarks.rig import Table, count_connections, open_matches, percentile, rig, sql
from tests.streams.support import Web

OPENING_AT_ONCE = 20
MOVES_A_SECOND = 20
IDLE_SECONDS = 15  # Every stream is checked once.


def resign(table: Table) -> float:
    """End the match by the usual write path, and give the time just before its COMMIT."""
    from games.matches.writer import writing
    from games.rummy.moves import Resign

    with transaction.atomic():
        with writing(UUID(table.id)) as writer:
            writer.move(Resign(0))
        return time.perf_counter()


class Listeners:
    """Open streams, which note when the end of their match arrives."""

    def __init__(self, port: int) -> None:
        self.port = port
        self.tasks: list[asyncio.Task[None]] = []
        self.arrivals: list[tuple[str, float]] = []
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
                    match_id = json.loads(line.removeprefix(b"data:"))["match"]
                    self.arrivals.append((match_id, time.perf_counter()))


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
    p50, p99 = (percentile(delays, rank) for rank in (50, 99))
    print(
        f"Commit to arrival:    p50 {p50:.1f} ms, p99 {p99:.1f} ms, "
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

    with rig() as bench:
        tables = open_matches(arguments.streams // 2)
        sql("ANALYZE")
        connection.close()
        with closing(Web(**bench.variables)) as web:
            asyncio.run(measure(web.start(), tables, arguments.moves))


if __name__ == "__main__":
    main()
