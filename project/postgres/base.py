import select
import time
from collections.abc import Sequence
from typing import Any

from django.conf import settings
from django.db.backends.postgresql import base
from django.db.backends.utils import debug_transaction
from psycopg.pq import TransactionStatus

from project.postgres.pipeline import Pipeline, Row, Statement

#: How long a connection that has answered is taken on trust, unless the server hangs up.
TRUSTED_SECONDS = 1.0


class DatabaseWrapper(base.DatabaseWrapper):
    _answered_at = 0.0

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        #: Writes that go with the transaction's next round trip, which may be its commit.
        self.unsent: list[Statement] = []
        #: What follows the commit, in the same round trip.
        self.after_commit: list[Statement] = []

    def init_connection_state(self) -> None:
        """No statement waits for a lock for ever: a stuck row costs a 503, not every thread."""
        super().init_connection_state()
        self._pipeline, self.unsent, self.after_commit = Pipeline(self.connection), [], []
        with self.wrap_database_errors:
            self.connection.execute(f"SET lock_timeout = '{settings.LOCK_TIMEOUT_SECONDS:f}s'")

    def is_usable(self) -> bool:
        """Asked before each request. A busy thread is spared the round trip."""
        if time.monotonic() - self._answered_at < TRUSTED_SECONDS and self._is_quiet():
            return True
        self._answered_at = time.monotonic()
        return super().is_usable()

    @property
    def is_in_outermost_block(self) -> bool:
        """Whether nothing but the whole transaction's failure can undo a statement."""
        return self.in_atomic_block and not self.savepoint_ids

    def run(self, statements: Sequence[Statement]) -> list[list[Row]]:
        self.close_if_health_check_failed()
        if self.connection is None:
            self.ensure_connection()
        self.validate_no_broken_transaction()
        self.log(statements)
        return self._send(statements)

    def log(self, statements: Sequence[Statement]) -> None:
        if self.queries_logged:
            self.queries_log.extend({"sql": sql, "time": "0"} for sql, _ in statements)

    def create_cursor(self, name: str | None = None) -> Any:
        if self.unsent:  # The ORM must see them.
            self._send([])
        return super().create_cursor(name)

    def _send(self, statements: Sequence[Statement], optional: int = 0) -> list[list[Row]]:
        first, has_writes, self.unsent = self.unsent, bool(self.unsent), []
        with self.wrap_database_errors:
            is_idle = self.connection.pgconn.transaction_status == TransactionStatus.IDLE
            if is_idle and not self.autocommit:
                first.insert(0, ("BEGIN", ()))
            try:
                return self._pipeline.run([*first, *statements], optional=optional)[len(first) :]
            except Exception:
                # Whoever catches this may not know that it also undid an earlier write.
                self.needs_rollback |= has_writes and self.in_atomic_block
                raise

    def _commit(self) -> None:
        following, self.after_commit = self.after_commit, []
        if not (self.unsent or following):
            super()._commit()  # type: ignore[misc]
            return
        with debug_transaction(self, "COMMIT"):
            self._send([("COMMIT", ()), *following], optional=len(following))

    def _rollback(self) -> None:
        self.unsent, self.after_commit = [], []
        super()._rollback()  # type: ignore[misc]

    def _is_quiet(self) -> bool:
        """Between statements, a server has nothing to say but that it is leaving."""
        if self.connection is None or self.connection.closed:
            return False
        socket = select.poll()
        socket.register(self.connection, select.POLLIN)
        return not socket.poll(0)
