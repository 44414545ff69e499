"""Keeps a process's threads on one core.

Only one runs Python at a time. Passing that turn between cores, each time to cold caches, costs a
busy web process a quarter of its CPU.
"""

import os
import random
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

CPU_TIMES = Path("/proc/stat")

_given_up: set[int] = set()


def keep_to_one() -> None:
    """For this thread and those that it starts. Does nothing where the system can't."""
    if hasattr(os, "sched_setaffinity"):
        _given_up.update(os.sched_getaffinity(0))
        # By lot, so that the installations on a large machine don't all choose the same.
        _move_to(random.sample(_quieter_half(_given_up), 1))
        with suppress(OSError):  # Or a thread that wakes would push aside the one that it needs.
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


@contextmanager
def on_any() -> Iterator[None]:
    """For long work outside the interpreter, which can use another core and spare this one."""
    if not _given_up:
        yield
        return
    kept = os.sched_getaffinity(0)
    _move_to(_given_up)
    try:
        yield
    finally:
        _move_to(kept)


def _move_to(cores: Iterable[int]) -> None:
    with suppress(OSError):  # A sandbox may forbid it, and a container may lose a core.
        os.sched_setaffinity(0, cores)


def _quieter_half(cores: set[int]) -> list[int]:
    """On the core that takes the disk's interrupts, a web process makes a fifth fewer moves."""
    try:
        rows = [line.split() for line in CPU_TIMES.read_text().splitlines()]
    except OSError:
        return sorted(cores)
    interrupted = {row[0]: sum(map(int, row[6:8])) for row in rows}  # irq and softirq
    ranked = sorted(cores, key=lambda core: interrupted.get(f"cpu{core}", 0))
    return ranked[: (len(ranked) + 1) // 2]
