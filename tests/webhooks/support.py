"""Webhooks registered through the API, and the workers that serve them."""

from datetime import timedelta

import standardwebhooks
from django.db.models import F

from games.webhooks.topics import SEND
from project.outbox.delivery import deliver_next
from project.outbox.models import Message
from tests.matches.support import all_of
from tests.tournaments.support import Event

HOUR = timedelta(hours=1)


class Hook:
    def __init__(self, event, receiver, by=None, **body):
        self.event, self.receiver = event, receiver
        created = event.post("webhooks", by, url=f"{receiver.url}/results?key=1", **body)
        assert created.status_code == 201, created.content
        self.id, self.secret = created.json()["id"], created.json()["secret"]
        self.path = f"{event.path}/webhooks/{self.id}"

    @property
    def status(self):
        return self.event.host.get(self.path).json()["status"]

    def log(self):
        return all_of(self.event.host, f"{self.path}/deliveries")

    def latest(self):
        """The newest delivery's status, then each attempt's outcome and HTTP status."""
        delivery = self.log()[0]
        attempts = [(each["outcome"], each["http_status"]) for each in delivery["attempts"]]
        return [delivery["status"], *attempts]

    def redeliver(self):
        return self.event.host.post(f"{self.path}/deliveries/{self.log()[0]['id']}/redeliver")

    def received(self):
        return [verified(self.secret, request) for request in self.receiver.requests]


def verified(secret, request):
    return standardwebhooks.Webhook(secret).verify(request.body, dict(request.headers))


def cancel(event):
    cancelled = event.post("cancel", reason="The hall is flooded.")
    assert cancelled.status_code == 200, cancelled.content


def cancelled_hook(receiver):
    hook = Hook(Event(), receiver)
    cancel(hook.event)
    work()
    return hook


def work():
    while deliver_next():
        pass


def send(after=timedelta()):
    """All that the workers would do `after` a wait."""
    work()
    waiting().update(due_at=F("due_at") - after)
    while deliver_next(outgoing=True):
        pass


def waiting():
    return Message.objects.filter(topic=SEND)
