"""Swiss: everyone plays every round, against those nearest in points whom they have not met."""

import random
from collections.abc import Mapping, Sequence
from itertools import groupby

from games.tournaments.formats.meetings import meetings_in
from games.tournaments.formats.pairs import pair_up
from games.tournaments.formats.seating import Tables, lineup_of, seat_in_order, table_sizes
from games.tournaments.formats.swaps import part_repeats
from games.tournaments.formats.tallies import POINT, Tally, rank, shown, tally
from games.tournaments.formats.values import Entrant, History, Pairing, Plan, Standing

TIE_BREAKS = ("buchholz", "wins", "score", "seed")

_OPPONENTS = 60  # divides by any number of them, which keeps their mean whole


def planned_rounds(plan: Plan, field: int) -> int:
    return plan.rounds or (field - 1).bit_length()


def next_round(plan: Plan, by_seed: Sequence[Entrant], history: History) -> Pairing | None:
    # Counted from the first round, so that late entries and withdrawals don't move the end.
    if history and len(history) >= planned_rounds(plan, len(history[0].entrants)):
        return None
    tallies = tally(by_seed, history)
    points = _points(tallies)
    order = sorted((e.number for e in by_seed if e.can_play), key=lambda number: -points[number])
    met = meetings_in(history, order)
    if plan.table_size > 2:
        lot = random.Random(f"{plan.lot}:{len(history)}")
        return Pairing.of(part_repeats(_by_points(order, plan.table_size, points), met, lot))
    may_rest = _may_rest(order, tallies, len(history)) if len(order) % 2 else []
    playing = [number for number in order if number not in may_rest[:1]]
    lineup = lineup_of(_by_points(playing, 2, points)) + may_rest[:1]
    return Pairing.of(pair_up(lineup, points, met, may_rest))


def _points(tallies: Mapping[int, Tally]) -> dict[int, int]:
    return {number: own.points + POINT * own.byes for number, own in tallies.items()}


def _may_rest(order: list[int], tallies: Mapping[int, Tally], rounds: int) -> list[int]:
    """Those with the fewest byes, from the bottom up, and late entrants last of all."""
    fewest = min(tallies[number].byes for number in order)
    due = [number for number in reversed(order) if tallies[number].byes == fewest]
    return sorted(due, key=lambda number: tallies[number].played + fewest < rounds)


def _by_points(order: list[int], size: int, points: Mapping[int, int]) -> Tables:
    """Fill tables from the top. Those on equal points are dealt round, to part the top seeds."""
    tables: Tables = []
    in_order = seat_in_order(order, table_sizes(len(order), size))
    for _, alike in groupby(in_order, key=lambda table: (points[table[0]], points[table[-1]])):
        run = list(alike)
        lineup = lineup_of(run)
        tables += [lineup[at :: len(run)] for at in range(len(run))]
    return tables


def standings(entrants: Sequence[Entrant], history: History) -> list[Standing]:
    tallies = tally(entrants, history)
    points = _points(tallies)
    faced = _buchholz(history, points)
    own = {n: (shown(faced[n], POINT * _OPPONENTS), tallies[n].wins) for n in points}
    return rank(entrants, tallies, TIE_BREAKS, points, own)


def _buchholz(history: History, points: Mapping[int, int]) -> dict[int, int]:
    """The opponents' mean points, summed over the rounds. A bye counts as meeting oneself."""
    faced = dict.fromkeys(points, 0)
    for played in history:
        for table in played.tables:
            seated = table.entrants
            if table.is_bye:
                faced[seated[0]] += points[seated[0]] * _OPPONENTS
            elif table.is_settled:
                total = sum([points[number] for number in seated])
                weight = _OPPONENTS // (len(seated) - 1)
                for number in seated:
                    faced[number] += (total - points[number]) * weight
    return faced
