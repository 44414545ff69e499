"""Plays over HTTP, as any client would."""

import psycopg

from tests.e2e.harness import eventually


class Player:
    """A new guest. `http` is a client for the server, such as `server.http`."""

    def __init__(self, http):
        self._http = http
        answer = http.post("/api/v1/accounts/guest")
        assert answer.status_code == 201, answer.text
        self.token = answer.json()["token"]

    def request(self, method, path, **options):
        headers = {"Authorization": f"Bearer {self.token}"}
        answer = self._http.request(method, f"/api/v1{path}", headers=headers, **options)
        assert answer.is_success, answer.text
        return answer.json()

    def create(self, **body):
        return self.request("POST", "/matches", json=body)

    def join(self, match):
        return self.request("POST", "/matches/join", json={"invite_code": match["invite_code"]})

    def view(self, match):
        return self.request("GET", f"/matches/{match['id']}")

    def events(self, match):
        return self.request("GET", f"/matches/{match['id']}/events?limit=200")["results"]

    def move(self, view, **move):
        body = {"version": view["version"], **move}
        return self.request("POST", f"/matches/{view['id']}/moves", json=body)

    def wait_for_turn(self, match):
        """The view once this player may draw, or the match is over."""

        def ready_view():
            view = self.view(match)
            is_ready = view["status"] != "active" or "draw_stock" in view["you"]["actions"]
            return view if is_ready else None

        return eventually(ready_view)

    def take_turn(self, view):
        """Draw from the stock and throw that card away."""
        view = self.move(view, type="draw", source="stock")
        return self.move(view, type="discard", card=view["you"]["drawn"])


def start_match(http, **body):
    """A match of two new people: its view, the one whose turn it is, and the other."""
    players = [Player(http), Player(http)]
    match = players[1].join(players[0].create(**body))
    turn = match["round"]["turn"]
    return players[turn].view(match), players[turn], players[1 - turn]


def check_that_a_bot_answers(http):
    player = Player(http)
    match = player.create(bots=["medium"])

    player.take_turn(player.wait_for_turn(match))
    player.wait_for_turn(match)

    moves = [(each["type"], each.get("seat")) for each in player.events(match)]
    assert ("drew", 1) in moves[moves.index(("discarded", 0)) :]


def check_that_a_clock_runs_out(http, conninfo):
    """Watches the database, so that no request of ours can be what ends the turn."""
    match, mover, waiter = start_match(http, turn_seconds=5, on_timeout="forfeit")

    with psycopg.connect(conninfo, autocommit=True) as database:
        query = "SELECT status = 'finished' FROM matches_match WHERE id = %s"
        eventually(lambda: database.execute(query, [match["id"]]).fetchone()[0])

    assert "timed_out" in [event["type"] for event in mover.events(match)]
    view = waiter.view(match)
    assert view["seats"][view["you"]["seat"]]["place"] == 1
