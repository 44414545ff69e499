"""What the thread is working on, for every line that it logs meanwhile."""

from contextvars import ContextVar

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)
task: ContextVar[str | None] = ContextVar("task", default=None)
