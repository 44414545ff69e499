"""Tournaments run by real workers."""

import json
from collections import Counter

import psycopg
import pytest

from games.rummy.record import parse_record, verify
from tests.e2e.harness import eventually
from tests.e2e.players import Player

pytestmark = pytest.mark.slow

BOTS, ROUNDS = 8, 3


@pytest.mark.long
def test_a_bot_tournament_ends_correctly_though_its_workers_are_killed(start_server):
    server = start_server(RATE_LIMITS="off")
    host = Player(server.http)
    terms = {"format": "swiss", "rounds": ROUNDS, "variant": "deals", "turn_seconds": 10}
    path = "/tournaments/" + host.request("POST", "/tournaments", json={"name": "B", **terms})["id"]
    for _ in range(BOTS):
        host.request("POST", f"{path}/entries", json={"bot": "medium"})
    host.request("POST", f"{path}/start")

    with psycopg.connect(server.conninfo, autocommit=True) as database:
        # Round 2 can't be given its matches, so the worker dies inside the commit that deals them.
        with psycopg.connect(server.conninfo) as blocker:
            blocker.execute("LOCK matches_seat IN SHARE MODE")
            waiting = "SELECT count(*) FROM pg_locks WHERE NOT granted AND relation = %s::regclass"
            eventually(lambda: database.execute(waiting, ["matches_seat"]).fetchone()[0])
            server.child("=tournaments").kill()
        # And both die while that round is being played.
        eventually(lambda: tables_of(host, path, 2)[0]["match"])
        for queue in ("=bots", "=tournaments"):
            server.child(queue).kill()
        eventually(lambda: host.request("GET", path)["status"] == "finished")
        (matches,) = database.execute("SELECT count(*) FROM matches_match").fetchone()

    tables = [table for round in range(1, ROUNDS + 1) for table in tables_of(host, path, round)]
    assert matches == len(tables) == ROUNDS * BOTS // 2
    seatings = Counter(seat["entry"] for table in tables for seat in table["seats"])
    assert list(seatings.values()) == [ROUNDS] * BOTS
    for table in tables:
        record = host.request("GET", f"/matches/{table['match']}/record")
        verify(parse_record(json.dumps(record).encode()))
        assert [seat["place"] for seat in table["seats"]] == record["places"]
    standings = host.request("GET", f"{path}/standings")["results"]
    assert sum(row["points"] for row in standings) == len(tables)
    assert server.output.count("Restarting it") == 3


def tables_of(host, path, round):
    return host.request("GET", f"{path}/rounds/{round}/tables")["results"]
