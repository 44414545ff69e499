from functools import partial

from celery import shared_task

from project.health.sweeps import sweep
from project.outbox.delivery import deliver_next


@shared_task(name="outbox.deliver")
def deliver() -> None:
    """Deliver the messages that are due."""
    sweep("outbox", deliver_next)


@shared_task(name="outbox.deliver_outgoing")
def deliver_outgoing() -> None:
    """Deliver those whose handlers call the network."""
    sweep("outgoing", partial(deliver_next, outgoing=True))
