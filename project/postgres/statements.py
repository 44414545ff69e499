"""Prepared SQL for the path of a move, where building an ORM query costs more than running it."""

from collections.abc import Collection
from typing import Generic, TypeVar, cast

import msgspec
from django.db import DEFAULT_DB_ALIAS, connections, models, transaction
from django.db.models.base import ModelState

from project.postgres.base import DatabaseWrapper
from project.postgres.pipeline import Parameters, Row, Statement

M = TypeVar("M", bound=models.Model)


def run(sql: str, parameters: Parameters = ()) -> list[Row]:
    return _connection().run([(sql, parameters)])[0]


def run_together(*statements: Statement) -> list[list[Row]]:
    """In one round trip, but each with a snapshot of its own."""
    return _connection().run(statements)


def write(sql: str, parameters: Parameters) -> None:
    """Run a statement before the next one or the commit, which may then raise its error."""
    connection = _connection()
    if connection.is_in_outermost_block:
        connection.unsent.append((sql, parameters))
        connection.log(connection.unsent[-1:])
    else:
        connection.run([(sql, parameters)])


def run_after_commit(sql: str, parameters: Parameters) -> None:
    """For a statement that may be lost: its failure is not the caller's."""
    connection = _connection()
    if connection.is_in_outermost_block:
        connection.after_commit.append((sql, parameters))
        connection.log(connection.after_commit[-1:])
    else:
        # Not a `partial`: Django logs a failed hook by its name, and raises if it has none.
        transaction.on_commit(lambda: run(sql, parameters), robust=True)


def _connection() -> DatabaseWrapper:
    return cast(DatabaseWrapper, connections[DEFAULT_DB_ALIAS])


class Columns(Generic[M]):
    """Some of a model's fields, or all. Django fetches any other if it is asked for."""

    def __init__(self, model: type[M], alias: str, only: Collection[str] = ()) -> None:
        fields = [each for each in model._meta.concrete_fields if not only or each.name in only]
        self._model = model
        self._names = [field.attname for field in fields]
        self._select_list = ", ".join(f'{alias}."{field.column}"' for field in fields)

    def __str__(self) -> str:
        return self._select_list

    def read(self, row: Row, **related: models.Model) -> tuple[M, Row]:
        """The model whose columns begin the row, and the rest of the row."""
        # Filled as unpickling does it. The constructor would take as long as the query.
        made, state = self._model.__new__(self._model), ModelState()
        state.db, state.adding, state.fields_cache = DEFAULT_DB_ALIAS, False, related
        made.__dict__.update(zip(self._names, row, strict=False), _state=state)
        return made, row[len(self._names) :]


def as_json(value: object) -> str | None:
    """For a `jsonb` parameter. None stays SQL's null."""
    return None if value is None else msgspec.json.encode(value).decode()
