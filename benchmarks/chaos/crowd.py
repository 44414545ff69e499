"""The players. A thread keeps one table or one tournament going, starting anew when it ends."""

import math
import random
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import partial
from itertools import cycle, islice
from typing import NamedTuple

from benchmarks.chaos.caller import Caller, RefusedError, StoppedError
from benchmarks.chaos.journal import Awaited, Journal, Json
from benchmarks.rig import new_people

QUICK = {"turn_seconds": 10, "on_timeout": "forfeit"}
SLOW = {"turn_seconds": 3600}
SHORT_ROUNDS = {"variant": "deals", "rules": {"turn_limit": 2}}

#: Any other player resigns once the match has had about this many moves.
LENGTHS = (6, 30)


class Habit(NamedTuple):
    terms: Json
    waits_to_be_told: bool = False
    never_moves: bool = False
    stays: bool = False


#: These matches last for the whole run, so that no outage can leave too few going.
STAYING = (
    Habit(SLOW | {"rated": True}, stays=True),
    Habit(SLOW | {"variant": "pool101", "rated": False}, stays=True),
    Habit(SLOW | {"rated": True}, waits_to_be_told=True, stays=True),
)
PASSING = (
    Habit(QUICK | {"rated": True}),
    Habit(QUICK | {"bots": ["easy"]}),
    Habit(SLOW | {"rated": True}, waits_to_be_told=True),
    Habit(QUICK | {"rated": True}, never_moves=True),
    Habit(QUICK | SHORT_ROUNDS | {"on_timeout": "autoplay"}),
    Habit(SLOW | {"variant": "points", "bots": ["medium"]}, waits_to_be_told=True),
)


class Contest(NamedTuple):
    terms: Json
    people: int
    bots: int


CONTESTS = (
    Contest(SLOW | {"format": "knockout", "rated": True}, people=4, bots=0),
    Contest(SLOW | SHORT_ROUNDS | {"format": "swiss", "rounds": 2}, people=3, bots=3),
)


class Crowd:
    def __init__(self, matches: int) -> None:
        habits = [*islice(cycle(STAYING), matches), *islice(cycle(PASSING), max(12, matches // 2))]
        self._matches = matches
        self._lasting: list[str] = []  # The matches that were started to stay.
        self._has_tournament = False
        self.leaving = threading.Event()  # Once set, players resign and start nothing new.
        self._threads: list[threading.Thread] = []
        # People sit at several tables, so that workers meet over their ratings and inboxes.
        people = list(new_people(len(habits)).values())
        self._pastimes: list[Callable[[Caller], None]] = [
            partial(self._play_match, habit, people) for habit in habits
        ]
        for contest in CONTESTS:
            entrants = list(new_people(contest.people).values())
            self._pastimes.append(partial(self._play_tournament, contest, entrants))

    @property
    def has_arrived(self) -> bool:
        return self._has_tournament and len(self._lasting) >= self._matches

    @property
    def has_left(self) -> bool:
        return not any(thread.is_alive() for thread in self._threads)

    @contextmanager
    def playing(self, ports: Sequence[int], journal: Journal, seed: int) -> Iterator[None]:
        stop = threading.Event()
        for number, pastime in enumerate(self._pastimes):
            caller = Caller(ports, journal, stop, random.Random(f"{seed}:{number}"))
            self._threads.append(threading.Thread(target=self._repeat, args=[pastime, caller]))
            self._threads[-1].start()
        try:
            yield
        finally:
            self.leaving.set()
            stop.set()
            for thread in self._threads:
                thread.join()

    def _repeat(self, pastime: Callable[[Caller], None], caller: Caller) -> None:
        with closing(caller), suppress(StoppedError):
            while not self.leaving.is_set():
                try:
                    pastime(caller)
                except RefusedError as refusal:
                    caller.journal.surprises.append(str(refusal))
                    caller.pause()
                except (LookupError, TypeError, ValueError) as error:
                    caller.journal.surprises.append(f"An answer made no sense: {error!r}")
                    raise

    def _play_match(self, habit: Habit, people: list[str], caller: Caller) -> None:
        tokens = caller.lot.sample(people, 1 if "bots" in habit.terms else 2)
        length = math.inf if habit.stays else caller.lot.randint(*LENGTHS)
        view = caller.post("matches", tokens[0], habit.terms)
        caller.journal.matches.append(view["id"])
        for token in tokens[1:]:
            view = caller.post("matches/join", token, {"invite_code": view["invite_code"]})
            if habit.waits_to_be_told:
                _wait_to_be_told("match_started", view, token, caller)
        if habit.stays:
            self._lasting.append(view["id"])
        while view["status"] == "active":
            caller.pause()
            turn = view["round"]["turn"]
            token = tokens[turn % len(tokens)]
            if habit.never_moves or turn >= len(tokens) or view["you"]["seat"] != turn:
                view = caller.get(f"matches/{view['id']}", token)
            if not habit.never_moves and _is_my_turn(view):
                if habit.waits_to_be_told and view["round"]["phase"] == "draw":
                    _wait_to_be_told("your_turn", view, token, caller)
                view = caller.move(view, token, self._choose(view, length))

    def _play_tournament(self, contest: Contest, tokens: list[str], caller: Caller) -> None:
        host = tokens[0]
        made = caller.post("tournaments", host, {"name": "Chaos", **contest.terms})
        caller.journal.tournaments.append(made["id"])
        path = f"tournaments/{made['id']}"
        for token in tokens:
            caller.post(f"{path}/entries", token, {})
        for _ in range(contest.bots):
            caller.post(f"{path}/entries", host, {"bot": "easy"})
        caller.post(f"{path}/start", host, {})
        self._has_tournament = True
        while caller.get(path, host)["status"] == "running":
            caller.pause()
            for token in tokens:
                for view in caller.get("matches?turn=mine", token)["results"]:
                    caller.move(view, token, self._choose(view, min(LENGTHS)))

    def _choose(self, view: Json, length: float) -> Json:
        if drawn := view["you"]["drawn"]:
            return {"type": "discard", "card": drawn}
        if view["version"] > length or self.leaving.is_set():
            return {"type": "resign"}
        return {"type": "draw", "source": "stock"}


def _is_my_turn(view: Json) -> bool:
    return view["status"] == "active" and view["round"]["turn"] == view["you"]["seat"]


def _wait_to_be_told(kind: str, view: Json, token: str, caller: Caller) -> None:
    """These notices go, or are never sent, once play has moved on. So play waits for them."""
    awaited = Awaited(view["id"], kind, view["you"]["seat"], view["version"])
    caller.journal.notices[awaited] = False
    while not any(
        (notice["kind"], notice["match"]) == (kind, view["id"])
        for notice in caller.get("notifications?limit=200", token)["results"]
    ):
        caller.pause()
    caller.journal.notices[awaited] = True
