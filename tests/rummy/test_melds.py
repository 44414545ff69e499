import random
from itertools import permutations

import pytest

from games.rummy.cards import DECK, Rank, cards
from games.rummy.melds import Kind, kind_of
from tests.rummy import oracle


def test_a_meld_has_three_or_more_cards():
    assert kind_of(cards("5H 6H")) is None
    assert kind_of(cards("JK JK")) is None
    assert kind_of(cards("AH 2H 3H 4H 5H 6H 7H 8H 9H TH JH QH KH")) is Kind.PURE_RUN


@pytest.mark.parametrize("group", ["QS KS AS", "5H JK 7H 8H", "9S 9H JK", "2S 3S 5S"])
def test_the_order_inside_a_group_never_matters(group):
    assert len({kind_of(order) for order in permutations(cards(group))}) == 1


@pytest.mark.parametrize("group", ["5H 6H 7S", "5H 6H 8H", "5H 5H 6H 7H", "5H JK 8H"])
def test_a_run_is_one_suit_in_sequence(group):
    assert kind_of(cards(group)) is None


def test_a_printed_joker_makes_a_run_impure():
    assert kind_of(cards("5H 6H 7H JK")) is Kind.RUN


def test_a_wild_card_in_its_own_place_counts_as_itself():
    assert kind_of(cards("5H 6H 7H"), Rank.SIX) is Kind.PURE_RUN
    assert kind_of(cards("5H 6S 7H"), Rank.SIX) is Kind.RUN
    assert kind_of(cards("9H 6H JH"), Rank.SIX) is Kind.RUN


def test_any_number_of_jokers_stand_for_missing_cards():
    assert kind_of(cards("2H JK JK JK 6H")) is Kind.RUN


def test_jokers_alone_make_a_run():
    assert kind_of(cards("JK JK JK")) is Kind.RUN
    assert kind_of(cards("6S 6H 6D"), Rank.SIX) is Kind.RUN


def test_a_group_that_fits_several_kinds_takes_the_first():
    assert kind_of(cards("9S JK JK")) is Kind.RUN


def test_a_set_is_one_rank_with_no_suit_twice():
    assert kind_of(cards("9S 9H 9D")) is Kind.SET
    assert kind_of(cards("9S 9H JK JK")) is Kind.SET
    assert kind_of(cards("9S 9S 9D")) is None
    assert kind_of(cards("9S 9H 8D")) is None


def test_only_long_sets_go_past_four_cards():
    assert kind_of(cards("9S 9H 9D 9C JK")) is None
    assert kind_of(cards("9S 9H 9D 9C JK"), long_sets=True) is Kind.SET
    assert kind_of(cards("9S 9H 9D 9C 9S"), long_sets=True) is None


def test_the_ace_is_low_or_high_and_does_not_turn_the_corner():
    assert kind_of(cards("AS 2S 3S")) is Kind.PURE_RUN
    assert kind_of(cards("QS KS AS")) is Kind.PURE_RUN
    assert kind_of(cards("KS AS 2S")) is None
    assert kind_of(cards("KS JK 2S")) is None


def test_kinds_agree_with_the_oracle():
    chance, seen = random.Random(1), set()
    for _ in range(20_000):
        wild, long_sets = chance.choice([None, *Rank]), chance.random() < 0.5
        like = chance.choice(DECK[:52])
        related = chance.choice([lambda c, to: c.suit is to.suit, lambda c, to: c.rank is to.rank])
        pool = [c for c in DECK * chance.randint(1, 2) if related(c, like) or c.is_joker(wild)]
        group = chance.sample(pool, chance.randint(2, min(13, len(pool))))
        kind = kind_of(group, wild, long_sets=long_sets)
        assert kind == oracle.kind(group, wild, long_sets), (group, wild)
        seen.add(kind)
    assert seen == {None, *Kind}
