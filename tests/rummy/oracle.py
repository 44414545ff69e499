"""The rules of melds and points by brute force, sharing no logic with the product."""

from functools import cache
from itertools import combinations

LADDER = "A23456789TJQKA"


def is_joker(card, wild):
    return card == "JK" or card[0] == wild


def value(card, wild):
    return 0 if is_joker(card, wild) else int(card[0]) if card[0].isdigit() else 10


@cache
def runs_of(length):
    starts = range(len(LADDER) - length + 1)
    return [{rank + suit for rank in LADDER[at : at + length]} for suit in "SHDC" for at in starts]


def kind(group, wild, long_sets):
    naturals = [card for card in group if not is_joker(card, wild)]
    if len(group) < 3 or len(set(naturals)) < len(naturals):
        return None
    if len({card[1] for card in naturals}) <= 1:
        if set(group) in runs_of(len(group)):
            return "pure_run"
        if any(run.issuperset(naturals) for run in runs_of(len(group))):
            return "run"
    if len({card[0] for card in naturals}) == 1 and (long_sets or len(group) <= 4):
        return "set"
    return None


def solve(hand, wild, long_sets):
    """The least points over every way of grouping the hand, and whether one is complete."""
    melds = {index: [] for index in range(len(hand))}
    for size in range(3, len(hand) + 1):
        for chosen in combinations(range(len(hand)), size):
            if found := kind([hand[index] for index in chosen], wild, long_sets):
                melds[chosen[0]].append((frozenset(chosen), found))

    def worth(indexes):
        return sum(value(hand[index], wild) for index in indexes)

    @cache
    def least(left, runs, has_pure):
        """Points and count of the cards outside melds, if the two runs can be had."""
        if not left:
            return (0, 0) if runs == 2 and has_pure else (1000, 0)
        first = min(left)
        points, loose = least(left - {first}, runs, has_pure)
        ways = [(points + worth([first]), loose + 1)]
        for meld, found in melds[first]:
            if meld <= left:
                more = min(2, runs + (found != "set"))
                ways.append(least(left - meld, more, has_pure or found == "pure_run"))
        return min(ways)

    everything = frozenset(range(len(hand)))
    pure = [meld for each in melds.values() for meld, found in each if found == "pure_run"]
    two_runs = least(everything, 0, False)
    one_run = min(worth(everything - meld) for meld in [frozenset(), *pure])
    return min(two_runs[0], one_run), two_runs == (0, 0)
