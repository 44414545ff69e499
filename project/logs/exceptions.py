"""Describing an exception without its message, which may quote a hand, a token or a row."""

import traceback

import psycopg
from django import db

#: SQLSTATE classes whose messages are about the server or the schema, and never about a value.
IMPERSONAL = ("08", "25", "28", "3D", "40", "42501", "42703", "42P01", "53", "55", "57", "58")
MOST_CAUSES = 10

DatabaseError = db.Error | psycopg.Error


def summary(error: BaseException) -> str:
    """Its class, and what else is safe to say."""
    kind = type(error).__name__
    cause = error.__cause__ if isinstance(error, db.Error) else error
    if isinstance(cause, psycopg.Error):
        return " ".join(filter(None, [kind, *_from_postgres(cause)]))
    if isinstance(error, OSError) and error.errno:
        return f"{kind} {error.errno}"
    return kind


def _from_postgres(error: psycopg.Error) -> list[str | None]:
    if error.sqlstate is None:
        is_connection = isinstance(error, psycopg.OperationalError)
        return [str(error).partition("\n")[0]] if is_connection else []
    said = error.diag
    reason = said.message_primary if error.sqlstate.startswith(IMPERSONAL) else None
    return [error.sqlstate, said.table_name, said.column_name, said.constraint_name, reason]


def trace(error: BaseException) -> str:
    """Where it and its causes were raised, the earliest first. Source lines hold no values."""
    parts: list[str] = []
    pending = [error]
    while pending and len(parts) < MOST_CAUSES:
        each = pending.pop()
        place = "".join(traceback.format_tb(each.__traceback__))
        parts.append(f"Traceback (most recent call last):\n{place}{summary(each)}")
        pending += _behind(each)
    return "\n".join(reversed(parts))


def _behind(error: BaseException) -> list[BaseException]:
    if isinstance(error, BaseExceptionGroup):
        return list(error.exceptions)
    cause = error.__cause__ if error.__suppress_context__ else error.__context__
    return [] if cause is None else [cause]
