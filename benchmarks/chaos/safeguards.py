"""Ways to break the service from outside, through its database, to show that the audit notices."""

from benchmarks.rig import sql


def _trigger(table: str, body: str) -> list[str]:
    return [
        f"CREATE FUNCTION spoil() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN {body} END'",
        f"CREATE TRIGGER spoil BEFORE INSERT OR UPDATE ON {table} "
        "FOR EACH ROW EXECUTE FUNCTION spoil()",
    ]


SAFEGUARDS = {
    "downtime": _trigger("matches_clock", "NEW.downtime = make_interval(); RETURN NEW;"),
    "keys": _trigger("api_idempotencyrecord", "RETURN NULL;"),
    # Without fsync a kill would lose nothing, as the kernel lives on to finish the writes.
    "durability": [
        "ALTER SYSTEM SET synchronous_commit = off",
        "ALTER SYSTEM SET wal_writer_delay = '10s'",
        "SELECT pg_reload_conf()",
    ],
}


def turn_off(safeguard: str) -> None:
    for statement in SAFEGUARDS[safeguard]:
        sql(statement)
