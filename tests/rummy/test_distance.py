import random

import pytest

from games.rummy.cards import DECK, Rank, cards, copies_in_pack, without
from games.rummy.distance import distance, nearest_discards, prospect
from games.rummy.solver import least_points
from tests.rummy.tables import COMPLETE
from tests.rummy.test_solver import crowded_hand


def any_hand(chance, size=13):
    """A hand, its wild rank, and the fewest decks that hold it."""
    hand, wild = crowded_hand(chance, size)
    if chance.random() < 0.4:
        hand = tuple(chance.sample(DECK * chance.randint(1, 2), size))
    return hand, wild, 1 + any(hand.count(card) > copies_in_pack(card, 1) for card in hand)


@pytest.mark.parametrize(
    ("hand", "wild", "away", "outs"),
    [
        (COMPLETE, None, 0, ""),
        ("AS 2S 3S 4H 5H 6H 9S 9H 9D TC JC QC 2D", None, 1, "4S 3H 7H 9C KC JK"),
        # No joker can make the pure run, but the wild seven of hearts can, as itself.
        ("5H 6H 2D JK TS JK QS 9S 9H 9D KS KD KC", Rank.SEVEN, 1, "4H 7H JS"),
    ],
)
def test_known_hands(hand, wild, away, outs):
    assert prospect(cards(hand), wild, decks=1) == (away, frozenset(cards(outs)))


def check_every_swap(hand, wild, decks):
    """Only the true distance is 0 just for complete hands and else 1 more than the best swap's."""
    away, outs = prospect(hand, wild, decks)
    assert (away == 0) == (least_points(hand, wild) == 0), (hand, wild)
    in_pack = [card for card in set(DECK) if hand.count(card) < copies_in_pack(card, decks)]
    after = {new: distance((*hand, new), wild) for new in in_pack}
    assert min(after.values()) == max(away - 1, 0), (hand, wild)
    assert outs == {card for card in after if after[card] < away}, (hand, wild)
    return away


def test_one_swap_lowers_the_distance_by_one_exactly_with_the_outs():
    chance = random.Random(0)
    assert {check_every_swap(*any_hand(chance)) for _ in range(60)} >= {0, 1, 2, 3, 4}


def check_every_discard(hand, wild, _):
    away = {card: distance(without(hand, card), wild) for card in hand}
    assert distance(hand, wild) == min(away.values()), (hand, wild)
    naturals = {card: away[card] for card in hand if not card.is_joker(wild)}
    nearest = nearest_discards(hand, wild)
    assert set(nearest) == {c for c in naturals if away[c] == min(naturals.values())}, (hand, wild)
    for card, found in nearest.items():
        kept = without(hand, card)
        in_pack = {out for out in found.outs if kept.count(out) < copies_in_pack(out, 2)}
        assert (found.distance, in_pack) == prospect(kept, wild), (hand, wild, card)


def test_one_search_of_14_cards_gives_what_14_searches_do():
    chance = random.Random(0)
    for _ in range(120):
        check_every_discard(*any_hand(chance, 14))
