"""Matches played through the API, with a hand on the clock and on the cards."""

from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from games.matches.bot_turns import move_next_bot
from games.matches.models import Clock, Match
from games.rummy.codec import to_data
from tests.support import signed_in


class Game:
    """A match and a client for each person's seat."""

    def __init__(self, *, joined=None, creator=None, **terms):
        self.players = [creator or signed_in()]
        created = self.players[0].post("matches", terms)
        assert created.status_code == 201, created.content
        self.id, self.code = created.json()["id"], created.json()["invite_code"]
        self.path = f"matches/{self.id}"
        people = terms.get("seats", 2) - len(terms.get("bots", ()))
        for _ in range((joined or people) - 1):
            self.players.append(signed_in())
            assert self.join(self.players[-1]).status_code == 200

    @classmethod
    def at(cls, table, **terms):
        """A match whose cards lie as on a `tests.rummy.tables.Table`."""
        state = table.match
        game = cls(variant=state.variant, seats=len(state.seats), **terms)
        Match.objects.filter(id=game.id).update(state=to_data(state))
        return game

    @property
    def row(self):
        return Match.objects.get(id=self.id)

    @property
    def turn(self):
        return self.view()["round"]["turn"]

    def join(self, player, **body):
        return player.post(f"{self.path}/join", {"invite_code": self.code, **body})

    def view(self, seat=0):
        return self.players[seat].get(self.path).json()

    def events(self, seat=0, after=0):
        return all_of(self.players[seat], f"{self.path}/events?after={after}")

    def record(self):
        return self.players[0].get(f"{self.path}/record").json()

    def move(self, seat, type, headers=None, **fields):
        body = {"version": self.row.version, "type": type, **fields}
        return self.players[seat].post(f"{self.path}/moves", body, headers=headers)

    def draw(self):
        return self.move(self.turn, "draw", source="stock")

    def play_turn(self):
        """Draw, then make the best discard or declare."""
        view = self.draw().json()
        seat, wild_rank = view["you"]["seat"], view["round"]["wild_rank"]
        body = {"cards": view["you"]["hand"], "wild_rank": wild_rank}
        best = self.players[seat].post("hands/arrange", body).json()
        answer = self.move(seat, "declare" if best["complete"] else "discard", card=best["discard"])
        assert answer.status_code == 200, answer.content

    def stored(self):
        """All that a refused request must leave as it is."""
        row = self.row
        tables = (Match.objects.filter(id=self.id), row.seat_set, row.events.order_by("seq"))
        return [list(table.values()) for table in tables]


def all_of(client, url):
    results = []
    while url:
        page = client.get(url).json()
        results, url = results + page["results"], page["next"]
    return results


def run_bots():
    while move_next_bot():
        pass


def pass_time(seconds):
    """Move service time on, as if the service had been up for that long."""
    far_off = timezone.now() + timedelta(days=1)
    Clock.objects.get_or_create(defaults={"last_beat": far_off, "downtime": timedelta()})
    Clock.objects.update(downtime=F("downtime") - timedelta(seconds=seconds))
