"""The lobby through the API, with a hand on how long things have waited."""

from datetime import timedelta

from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext

from games.lobby.models import Challenge, MatchRequest
from games.lobby.tasks import sweep_lobby
from games.matches.models import Match
from games.notifications.models import Notification
from games.ratings.models import Rating
from project.outbox.delivery import deliver_next
from tests.matches.support import all_of
from tests.support import ok, signed_in


def named(player):
    return {"username": player.user.username}


def challenge(challenger, *others, **terms):
    """The new challenge's path."""
    usernames = [other.user.username for other in others]
    made = ok(challenger.post("challenges", {"usernames": usernames, **terms}))
    return f"challenges/{made['id']}"


def rated(rating):
    player = signed_in()
    Rating.objects.create(user=player.user, variant="classic", mu=25, sigma=1, shown=rating)
    return player


class Seeker:
    """A player who has asked to be matched."""

    def __init__(self, player=None, **wish):
        self.player = player or signed_in()
        self.id = ok(self.player.post("match-requests", wish))["id"]
        self.path = f"match-requests/{self.id}"

    def __getitem__(self, field):
        return ok(self.player.get(self.path))[field]


def wait(**duration):
    """Make everything in the lobby that much older."""

    def earlier(*fields):
        return {field: F(field) - timedelta(**duration) for field in fields}

    MatchRequest.objects.update(**earlier("created_at", "expires_at", "due_at", "bots_at"))
    Challenge.objects.update(**earlier("created_at", "expires_at"))
    Match.objects.update(**earlier("created_at"))


def sweep():
    """Twice, since one sweep may run out of time on a slow machine."""
    sweep_lobby()
    sweep_lobby()


def deliver():
    while deliver_next():
        pass


def told(player):
    """The kinds of the player's notifications."""
    deliver()
    inbox = Notification.objects.filter(user=player.user).order_by("seq")
    return list(inbox.values_list("kind", flat=True))


def listed(player, path, field="id"):
    return [row[field] for row in all_of(player, path)]


def queries_of(player, path):
    with CaptureQueriesContext(connection) as queries:
        rows = len(ok(player.get(path))["results"])
    return rows, len(queries)
