"""Tells open streams that there is news. A wake-up may be lost, and holds no news itself."""

from project.postgres.statements import run_after_commit

CHANNEL = "wakeups"
KEYS_IN_A_NOTICE = 100  # A payload holds less than 8,000 bytes.


def wake(*keys: str) -> None:
    """Wake the streams that follow any of these keys: `match:ID` or `user:ID`."""
    # After the commit, since NOTIFY holds a cluster-wide lock until its transaction is flushed.
    for start in range(0, len(keys), KEYS_IN_A_NOTICE):
        notice = " ".join(keys[start : start + KEYS_IN_A_NOTICE])
        run_after_commit("SELECT pg_notify(%s, %s)", [CHANNEL, notice])
