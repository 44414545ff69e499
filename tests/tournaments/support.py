"""Tournaments hosted and entered through the API."""

from datetime import timedelta

from django.utils import timezone

from games.tournaments.entries import add_entries
from games.tournaments.models import Tournament
from project.outbox.delivery import deliver_next
from tests.matches.support import all_of
from tests.support import signed_in


def in_hours(hours):
    return (timezone.now() + timedelta(hours=hours)).isoformat()


def deliver_news():
    while deliver_next():
        pass


class Event:
    """A tournament, with a client for its `host` and one for each of its `players`."""

    def __init__(self, format="swiss", *, players=0, bots=0, host=None, **terms):
        self.host = host or signed_in()
        created = self.host.post("tournaments", {"name": "Club night", "format": format, **terms})
        assert created.status_code == 201, created.content
        self.id, self.code = created.json()["id"], created.json()["invite_code"]
        self.path = f"tournaments/{self.id}"
        self.players = []
        for _ in range(players):
            self.add_player()
        for _ in range(bots):
            added = self.post("entries", bot="easy")
            assert added.status_code == 201, added.content

    @property
    def row(self):
        return Tournament.objects.get(id=self.id)

    def post(self, tail, by=None, **body):
        """As the host, unless `by` is given."""
        return (by or self.host).post(f"{self.path}/{tail}", body)

    def enter(self, player):
        return self.post("entries", player, **({"invite_code": self.code} if self.code else {}))

    def add_player(self, *args, **details):
        player = signed_in(*args, **details)
        entered = self.enter(player)
        assert entered.status_code == 201, entered.content
        self.players.append(player)
        return player

    def add_names(self, *people):
        """Unclaimed entries, from (name, e-mail address) pairs."""
        return add_entries(self.row, people)

    def start(self):
        started = self.post("start")
        assert started.status_code == 200, started.content
        return self

    def view(self, by=None):
        return (by or self.host).get(self.path).json()

    def entry_of(self, player):
        return self.view(player)["you"]["entry"]

    def entries(self, by=None):
        return all_of(by or self.host, f"{self.path}/entries")

    def standings(self):
        return all_of(self.host, f"{self.path}/standings")

    def rounds(self):
        return all_of(self.host, f"{self.path}/rounds")

    def tables(self, number):
        return all_of(self.host, f"{self.path}/rounds/{number}/tables")
