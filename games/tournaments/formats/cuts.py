"""Who advances from a knockout's tables, and who must play a deciding round first."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from msgspec import Struct

from games.tournaments.formats.seating import Tables, lineup_of
from games.tournaments.formats.values import Entrant, History, Plan, PlayedRound, PlayedTable

# Without a limit, a time limit too short for anyone to score would tie for ever.
MAX_DECIDERS = 3


class Cut(Struct, frozen=True):
    """What one table and its deciders have settled so far."""

    through: list[int]  # in seat order
    tied: list[int]  # for the last places that advance
    places: dict[int, int]  # of everyone at a settled table
    playing: list[int] = []  # everyone at an open table


def quota(plan: Plan, seats: int, tables: int) -> int:
    """How many advance from a table: one from the final, and never all who played."""
    return 1 if tables == 1 else max(1, min(plan.advancing, seats - 1))


def stages(history: History) -> list[list[PlayedRound]]:
    """Each ordinary round, followed by its deciders."""
    found: list[list[PlayedRound]] = []
    for played in history:
        if not played.is_decider:
            found.append([])
        found[-1].append(played)
    return found


class Referee:
    def __init__(self, plan: Plan, entrants: Sequence[Entrant]) -> None:
        self.plan = plan
        self.seeds = {entrant.number: entrant.seed for entrant in entrants}
        self.active = {entrant.number for entrant in entrants if entrant.can_play}
        self.disqualified = {entrant.number for entrant in entrants if entrant.is_disqualified}

    def cuts(self, stage: Sequence[PlayedRound]) -> list[Cut]:
        tables = stage[0].tables
        home = {entrant: at for at, table in enumerate(tables) for entrant in table.entrants}
        deciders: list[list[PlayedTable]] = [[] for _ in tables]
        for played in stage[1:]:
            for decider in played.tables:
                deciders[home[decider.entrants[0]]].append(decider)
        return [
            self._cut(table, own, quota(self.plan, len(table.results), len(tables)))
            for table, own in zip(tables, deciders, strict=True)
        ]

    def _cut(self, table: PlayedTable, deciders: list[PlayedTable], wanted: int) -> Cut:
        seated = table.entrants
        if not table.is_settled:
            return Cut(through=[], tied=[], places={}, playing=seated)
        groups = self._order(table, seated)
        attempts = 0
        for decider in deciders:
            # After a correction, a decider may have been played by the wrong people.
            tie = _tie_at_cut(groups, wanted)
            if tie and decider.is_settled and self.active.intersection(tie) <= {*decider.entrants}:
                absent = [entrant for entrant in tie if entrant not in decider.entrants]
                groups = _split(groups, tie, [*self._order(decider, tie), absent])
                attempts += 1
        if tie := _tie_at_cut(groups, wanted):
            staying = [entrant for entrant in tie if entrant in self.active]
            groups = _split(groups, tie, [staying, [e for e in tie if e not in staying]])
        if attempts >= MAX_DECIDERS and (tie := _tie_at_cut(groups, wanted)):
            groups = _split(groups, tie, [[e] for e in sorted(tie, key=self.seeds.__getitem__)])
        return self._read(groups, seated, wanted)

    def _order(self, table: PlayedTable, among: list[int]) -> Tables:
        """Groups of equals, best first, without those who forfeited or are disqualified."""
        ranks = {
            result.entrant: result.rank
            for result in table.results
            if result.entrant in among
            and not result.forfeited
            and result.entrant not in self.disqualified
        }
        best_first = sorted(ranks, key=ranks.__getitem__)
        return [list(group) for _, group in groupby(best_first, key=ranks.__getitem__)]

    def _read(self, groups: Tables, seated: list[int], wanted: int) -> Cut:
        tie = _tie_at_cut(groups, wanted)
        ahead = [entrant for entrant in lineup_of(groups)[:wanted] if entrant not in tie]
        places = dict.fromkeys(seated, len(seated))
        place = 1
        for group in groups:
            places.update(dict.fromkeys(group, place))
            place += len(group)
        return Cut(
            through=[entrant for entrant in seated if entrant in ahead],
            tied=[entrant for entrant in tie if entrant in self.active],
            places=places,
        )


def _tie_at_cut(groups: Tables, wanted: int) -> list[int]:
    """The group of which only some can advance, or nobody."""
    for group in groups:
        if 0 < wanted < len(group):
            return group
        wanted -= len(group)
    return []


def _split(groups: Tables, tie: list[int], parts: Iterable[list[int]]) -> Tables:
    at = groups.index(tie)
    return [*groups[:at], *filter(None, parts), *groups[at + 1 :]]
