"""The seeded order of kills, and the watch that times the outages which they cause."""

import random
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from benchmarks.chaos.journal import Journal, Outage
from benchmarks.chaos.parts import LOOK_SECONDS, Part, Web
from tests.e2e.harness import eventually

APART_SECONDS = (0.5, 3.5)
DOWN_SECONDS = (0.0, 4.0)


class Fault(NamedTuple):
    after: float  # Seconds since the fault before, whose victims may still be down.
    victims: tuple[str, ...]
    down: float


def plan(names: Sequence[str], *, count: int, blackout: float, seed: int) -> list[Fault]:
    """Each part in turn, in shuffled rounds, with all of them at once somewhere in the middle."""
    lot, order = random.Random(seed), list[str]()
    while len(order) < count:
        order += lot.sample(names, len(names))
    # The broker is last, so that no later restart hides a process that never reconnects.
    broker = "redis" if "redis" in names else "postgres"
    order = order[:count]
    if broker in order:
        order.remove(broker)
    faults = [
        Fault(lot.uniform(*APART_SECONDS), (name,), lot.uniform(*DOWN_SECONDS))
        for name in (*order[: count - 1], broker)
    ]
    everything = Fault(lot.uniform(*APART_SECONDS), tuple(names), blackout)
    faults.insert(lot.randint(count // 3, 2 * count // 3), everything)
    return faults


def strike(fault: Fault, parts: dict[str, Part], journal: Journal) -> None:
    victims = [parts[name] for name in fault.victims]
    time.sleep(fault.after)
    for victim in victims:
        eventually(victim.is_at_work)
    journal.kills.append(time.time())
    for victim in victims:
        victim.kill()
    for victim in victims:
        victim.return_in(fault.down)


@contextmanager
def watching(webs: Sequence[Web], journal: Journal) -> Iterator[None]:
    """Note when no web process could serve. A slow watch can only make an outage look shorter."""
    stop = threading.Event()

    def watch() -> None:
        while not stop.wait(LOOK_SECONDS):
            asked = time.time()
            if any(web.is_at_work() for web in webs):
                continue
            # `strike` may have found the service back, and killed it again, since the last look.
            if journal.outages and journal.outages[-1].start > max(web.seen_at for web in webs):
                journal.outages[-1] = journal.outages[-1]._replace(end=asked)
            else:
                journal.outages.append(Outage(now := time.time(), now))

    thread = threading.Thread(target=watch)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
