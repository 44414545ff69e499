"""The two forms of a line. Every record passes through one, whichever library made it."""

import logging
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

import msgspec

from project.logs import context
from project.logs.exceptions import DatabaseError, summary, trace


class Json(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC),
            "level": record.levelname,
            "logger": record.name,
            "message": _message(record),
            **_context(record),
            **getattr(record, "fields", {}),
        }
        if place := _traceback(record):
            line["traceback"] = place
        return msgspec.json.encode(line).decode()


class Text(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        about = "".join(f" [{each}]" for each in _context(record).values())
        line = f"{self.formatTime(record)} {record.levelname} {record.name}{about}"
        return f"{line}: {_message(record)}\n{_traceback(record)}".rstrip()


def _context(record: logging.LogRecord) -> dict[str, str]:
    # Django reports some answers only after the middleware has returned.
    request_id = context.request_id.get() or getattr(getattr(record, "request", None), "id", None)
    found = {"request_id": request_id, "task": context.task.get()}
    return {name: value for name, value in found.items() if value}


def _message(record: logging.LogRecord) -> str:
    message = _reworded(record) or _with_safe_arguments(record)
    return message if message.isascii() else message.encode(errors="backslashreplace").decode()


def _reworded(record: logging.LogRecord) -> str | None:
    """Libraries put an exception's message, or a call's arguments, in their own."""
    if not record.exc_info:
        return None
    if record.name == "celery.app.trace":
        return "A task failed"
    if record.name == "asyncio":
        return "A fault in the event loop"
    return None


def _with_safe_arguments(record: logging.LogRecord) -> str:
    def safe(argument: Any) -> Any:
        is_fault = bool(record.exc_info) and isinstance(argument, BaseException)
        return summary(argument) if is_fault or isinstance(argument, DatabaseError) else argument

    template, arguments = str(safe(record.msg)), record.args
    if not arguments:
        return template
    if isinstance(arguments, Mapping):
        return template % {name: safe(each) for name, each in arguments.items()}
    return template % tuple(map(safe, arguments))


def _traceback(record: logging.LogRecord) -> str:
    fault = record.exc_info[1] if record.exc_info else getattr(record, "fault", None)
    return "" if fault is None else trace(fault)
