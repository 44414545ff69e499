"""Sends prepared statements to PostgreSQL several at a time, in one round trip.

It speaks to libpq directly. psycopg's own pipeline costs as much Python for each statement as the
round trip that it would save.
"""

import re
import select
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
import psycopg
from psycopg.adapt import PyFormat, Transformer
from psycopg.errors import error_from_result
from psycopg.pq import ExecStatus, Format
from psycopg.pq.abc import PGresult
from psycopg.types.json import set_json_loads

Row = tuple[Any, ...]
Parameters = Sequence[Any] | Mapping[str, Any]
Statement = tuple[str, Parameters]

_PLACEHOLDER = re.compile(r"%(?:\((\w+)\))?s")


class _Prepared:
    """Parameters go as text, and the server infers their types. Rows come back in binary."""

    def __init__(self, sql: str, name: bytes, context: psycopg.Cursor[Any]) -> None:
        self.name = name
        self._keys: list[Any] = []
        self.text = _PLACEHOLDER.sub(self._number, sql).encode()
        self._formats = [PyFormat.TEXT] * len(self._keys)
        self._converter = Transformer(context)
        self._knows_columns = False

    def _number(self, placeholder: re.Match[str]) -> str:
        key = placeholder[1] or len(self._keys)
        if key not in self._keys:
            self._keys.append(key)
        return f"${self._keys.index(key) + 1}"

    def dump(self, parameters: Parameters) -> Sequence[Any]:
        return self._converter.dump_sequence([parameters[key] for key in self._keys], self._formats)

    def load(self, result: PGresult) -> list[Row]:
        if not result.ntuples:
            return []
        self._converter.set_pgresult(result, set_loaders=not self._knows_columns)
        self._knows_columns = True
        return self._converter.load_rows(0, result.ntuples, tuple)


class Pipeline:
    def __init__(self, session: psycopg.Connection[Any]) -> None:
        self._session = session
        self._link = session.pgconn
        self._prepared: dict[str, _Prepared] = {}
        self._context = psycopg.Cursor(session)
        set_json_loads(msgspec.json.decode, self._context)

    def run(self, statements: Sequence[Statement], *, optional: int = 0) -> list[list[Row]]:
        """Each one's rows. Each sees what the one before waited for, and none follows a failure.

        So many of the last statements as are `optional` give no rows and raise no error.
        """
        prepared = [self._prepared.get(sql) or self._prepare(sql) for sql, _ in statements]
        values = [each.dump(given) for each, (_, given) in zip(prepared, statements, strict=True)]
        try:
            results = self._exchange(prepared, values)
        except BaseException:
            self._session.close()  # Answers may be left unread.
            raise
        if optional:
            prepared = prepared[:-optional]
            results = results[: len(prepared)]
        for result in results:
            _check(result)
        return [each.load(result) for each, result in zip(prepared, results, strict=True)]

    def _prepare(self, sql: str) -> _Prepared:
        new = _Prepared(sql, b"tuned_%d" % len(self._prepared), self._context)
        _check(self._link.prepare(new.name, new.text))
        self._prepared[sql] = new
        return new

    def _exchange(self, prepared: list[_Prepared], values: list[Sequence[Any]]) -> list[PGresult]:
        link = self._link
        link.enter_pipeline_mode()
        for each, dumped in zip(prepared, values, strict=True):
            link.send_query_prepared(each.name, dumped, result_format=Format.BINARY)
        link.pipeline_sync()
        while link.flush():
            self._wait_for(select.POLLIN | select.POLLOUT)
        results = []
        while True:
            while link.is_busy():
                self._wait_for(select.POLLIN)
            if (result := link.get_result()) is not None:
                if result.status == ExecStatus.PIPELINE_SYNC:
                    break
                results.append(result)
            elif self._session.closed:
                raise psycopg.OperationalError("the connection is lost")
        link.exit_pipeline_mode()
        return results

    def _wait_for(self, events: int) -> None:
        socket = select.poll()
        socket.register(self._link.socket, events)
        socket.poll()
        self._link.consume_input()


def _check(result: PGresult) -> None:
    if result.status == ExecStatus.FATAL_ERROR:
        error = error_from_result(result)
        # With no SQLSTATE it is libpq's own complaint, about the connection.
        raise error if error.sqlstate else psycopg.OperationalError(str(error))
