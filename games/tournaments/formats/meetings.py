"""Who has already met whom."""

from collections.abc import Iterable
from itertools import permutations

from games.tournaments.formats.values import History

Meetings = dict[int, dict[int, int]]  # how often; those who have not met are absent


def meetings_in(history: History, among: Iterable[int]) -> Meetings:
    met: Meetings = {number: {} for number in among}
    for played in history:
        for table in played.tables:
            for one, other in permutations([n for n in table.entrants if n in met], 2):
                met[one][other] = met[one].get(other, 0) + 1
    return met
