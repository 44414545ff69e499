"""Runs Django's WSGI application on threads, for an event loop.

a2wsgi's own bridge goes between the two for every read and write. With the body already in hand
and answers that are small, one trip does.
"""

import asyncio
import io
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import Any, cast

from a2wsgi.asgi_typing import Receive, Scope, Send
from a2wsgi.wsgi import build_environ
from a2wsgi.wsgi_typing import WSGIApp

#: Marks a request that is to be refused unread.
NO_ROOM = "threads.no_room"

MOST_WAITING = 256
LONGEST_WAIT_SECONDS = 2

Answer = tuple[int, list[tuple[bytes, bytes]], bytes]


class Threads:
    def __init__(self, app: WSGIApp, count: int) -> None:
        self._app: Any = app
        self._room = count + MOST_WAITING
        self._threads = ThreadPoolExecutor(count, "django")
        # Apart, so that a refusal is quick even while every other thread waits for the database.
        self._refuser = ThreadPoolExecutor(1, "refusals")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """`receive` must give the whole body at once."""
        body = io.BytesIO(cast(Any, await receive())["body"])
        environ = cast(dict[str, Any], build_environ(cast(Any, scope), cast(Any, body)))
        status, headers, content = await self._queue(environ)
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": content})

    async def _queue(self, environ: dict[str, Any]) -> Answer:
        run = asyncio.get_running_loop().run_in_executor
        if not self._room:
            return await run(self._refuser, self._answer, environ, 0.0)
        self._room -= 1
        try:
            start_by = time.monotonic() + LONGEST_WAIT_SECONDS
            return await run(self._threads, self._answer, environ, start_by)
        finally:
            self._room += 1

    def _answer(self, environ: dict[str, Any], start_by: float) -> Answer:
        if time.monotonic() > start_by:
            environ[NO_ROOM] = True
        started: list[Any] = []
        chunks = self._app(environ, lambda *status_and_headers: started.extend(status_and_headers))
        with closing(chunks):
            content = b"".join(chunks)
        headers = [
            (name.lower().encode("latin-1"), value.strip().encode("latin-1"))
            for name, value in started[1]
        ]
        return int(started[0][:3]), headers, content
