"""Keeps service time running for as long as a web process serves."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import Error, connection

from games.matches import clock

logger = logging.getLogger(__name__)

BEAT_SECONDS = 1.0


@contextmanager
def beating() -> Iterator[None]:
    """Beat on a thread and connection of its own, so that busy requests can't stop the clocks."""
    has_tried, stop = threading.Event(), threading.Event()
    thread = threading.Thread(target=_beat_until, args=[stop, has_tried], daemon=True)
    thread.start()
    has_tried.wait()
    try:
        yield
    finally:
        stop.set()
        thread.join(timeout=BEAT_SECONDS)


def _beat_until(stop: threading.Event, has_tried: threading.Event) -> None:
    is_failing = False
    while not stop.is_set():
        try:
            clock.beat()
            is_failing = False
        except Error as error:
            if not is_failing:
                logger.warning("Match clocks stand still until the database answers: %s", error)
            is_failing = True
            connection.close()
        finally:
            has_tried.set()
        stop.wait(BEAT_SECONDS)
    connection.close()
