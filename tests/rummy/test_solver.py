import random
from itertools import chain

import pytest

from games.rummy.cards import DECK, Rank, cards, without
from games.rummy.hands import judge
from games.rummy.solver import arrange, arrange_with_discard, least_points
from tests.rummy import oracle
from tests.rummy.tables import COMPLETE, OWES_10, OWES_25, OWES_94


def crowded_hand(chance, size=13):
    """A hand from a few neighbouring ranks or one suit, so that its melds overlap."""
    wild = chance.choice([None, None, *Rank])
    start, width = chance.randrange(13), chance.choice([4, 5, 7, 13])
    ranks = [[*Rank][(start + step) % 13] for step in range(width)]
    suits = "SHDC"[: 4 if width < 7 else chance.randint(1, 4)]
    pack = DECK * chance.randint(1, 2)
    jokers = [card for card in pack if card.is_joker(wild)]
    naturals = [c for c in pack if not c.is_joker(wild) and c.rank in ranks and c.suit in suits]
    count = min(len(jokers), chance.choice([0, 0, 1, 1, 2, 3, 4, 6, 11]))
    if len(naturals) < size - count:
        return crowded_hand(chance, size)
    return tuple(chance.sample(jokers, count) + chance.sample(naturals, size - count)), wild


@pytest.mark.parametrize(
    ("hand", "wild", "points"),
    [
        (COMPLETE, None, 0),
        (OWES_10, None, 10),
        (OWES_25, None, 25),
        (OWES_94, None, 94),
        # The seven serves the run or the set, not both.
        ("5H 6H 7H 7S 7D 2C 3C 4C TS JS QS KD KH", None, 31),
        # One long run is laid as two.
        ("2S 3S 4S 5S 6S 7S 9H 9D 9C KS KH KD KC", None, 0),
        # The wild six gives up being a joker to make the only pure run.
        ("5H 6H 7H 9S JK JS 2S 2D 2C KS KH KD KC", Rank.SIX, 0),
        # The ace goes where it saves most.
        ("AS 2S 3S QS KS 5H 6H 7H 9D 9C 4D 2C 7C", None, 36),
        # Keeping the pure run whole beats breaking it to get a second run.
        ("TS JS QS KS AS 2H 4D 6C 8H 3C 7D 5H 9C", None, 44),
        ("JK JK JK JK 5S 5S 5H 5H 5D 5D 5C 5C KD", Rank.FIVE, 10),
    ],
)
def test_known_hands(hand, wild, points):
    assert arrange(cards(hand), wild).points == least_points(cards(hand), wild) == points


def test_melds_that_still_count_are_shown_and_loose_cards_come_last():
    shown = arrange(cards("9S 9H 9D 2S 4H 6D 8C KS QH 3C 5S JD AC")).groups
    assert [(group.kind, group.points) for group in shown] == [("set", 27), (None, 68)]


@pytest.mark.parametrize("seed", range(4))
def test_the_solver_agrees_with_brute_force(seed):
    chance, complete = random.Random(seed), 0
    for _ in range(25):
        (hand, wild), long_sets = crowded_hand(chance), chance.random() < 0.5
        best = arrange(hand, wild)
        groups = [group.cards for group in best.groups]
        assert (best.points, best.is_complete) == oracle.solve(hand, wild, long_sets), (hand, wild)
        assert sorted(chain(*groups)) == sorted(hand)
        assert judge(groups, wild, long_sets=long_sets) == best
        complete += best.is_complete
    assert 0 < complete < 25


def test_only_a_complete_hand_has_no_points():
    chance = random.Random(0)
    for _ in range(2000):
        hand, wild = crowded_hand(chance)
        best = arrange(hand, wild)
        assert best.points == least_points(hand, wild), (hand, wild)
        assert best.is_complete == (best.points == 0), (hand, wild)
        assert judge([group.cards for group in best.groups], wild) == best, (hand, wild)
        assert all(group.kind for group in best.groups[:-1]), (hand, wild)


def test_the_discard_from_14_cards_is_the_best_of_all_14():
    chance = random.Random(0)
    for _ in range(600):
        hand, wild = crowded_hand(chance, 14)
        discard, kept = arrange_with_discard(hand, wild)
        best = min(least_points(without(hand, card), wild) for card in hand)
        assert (kept.points, kept.is_complete) == (best, best == 0), (hand, wild)
        assert judge([group.cards for group in kept.groups], wild) == kept, (hand, wild)
        assert sorted(chain([discard], *(group.cards for group in kept.groups))) == sorted(hand)
