"""A process's one LISTEN connection."""

import asyncio
import logging
from collections.abc import Callable

import psycopg

from project.wakeups import CHANNEL

logger = logging.getLogger(__name__)

RETRY_SECONDS = 0.5


async def listen(
    conninfo: str, *, on_key: Callable[[str], None], on_connect: Callable[[], None]
) -> None:
    """Report wake-ups for ever. Those sent before a call of `on_connect` may have been lost."""
    is_failing = False
    while True:
        try:
            async with await psycopg.AsyncConnection.connect(conninfo, autocommit=True) as session:
                await session.execute(f"LISTEN {CHANNEL}")
                is_failing = False
                on_connect()
                async for notice in session.notifies():
                    for key in notice.payload.split():
                        on_key(key)
        except psycopg.Error as error:
            if not is_failing:
                logger.warning("Streams wait until the database answers: %s", error)
            is_failing = True
        await asyncio.sleep(RETRY_SECONDS)
