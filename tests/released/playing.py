"""Plays matches through the API, for `freeze` and for the tests that go on from it."""

from tests.matches.support import run_bots
from tests.support import ok


class Table:
    """A match, and clients among whom are all its people."""

    def __init__(self, id, clients):
        self.id, self.path, self._clients = id, f"matches/{id}", clients

    def view(self):
        """That of the first client with a seat."""
        answers = (client.get(self.path) for client in self._clients)
        return next(each.json() for each in answers if each.json().get("you"))

    def player(self, view, seat):
        return next(
            each for each in self._clients if str(each.user.id) == view["seats"][seat]["user"]
        )

    def in_turn(self, view):
        return self.player(view, view["round"]["turn"])

    def move(self, player, view, **move):
        return ok(player.post(f"{self.path}/moves", {"version": view["version"], **move}))

    def play_turn(self, view, *, drop=False):
        """Play what is left of the turn, and give the view after it."""
        if view["seats"][view["round"]["turn"]]["bot"]:
            run_bots()
            after = self.view()
            assert after["version"] > view["version"], "The bot is stuck."
            return after
        player = self.in_turn(view)
        if view["round"]["phase"] == "discard":
            view = ok(player.get(self.path))
        elif drop:
            return self.move(player, view, type="drop")
        else:
            view = self.move(player, view, type="draw", source="stock")
        hand = {"cards": view["you"]["hand"], "wild_rank": view["round"]["wild_rank"]}
        best = ok(player.post("hands/arrange", {**hand, "variant": view["variant"]}))
        ending = "declare" if best["complete"] else "discard"
        return self.move(player, view, type=ending, card=best["discard"])

    def play_turns(self, count):
        view = self.view()
        for _ in range(count):
            view = self.play_turn(view)
        return view

    def play_out(self):
        """After this round people drop where they may, which keeps a pool short."""
        view = self.view()
        first, may_drop = view["round"]["number"], view["rules"]["first_drop"] is not None
        while view["status"] == "active":
            view = self.play_turn(view, drop=may_drop and view["round"]["number"] > first)
        return view

    def record(self):
        view = self.view()
        return ok(self.player(view, view["you"]["seat"]).get(f"{self.path}/record"))
