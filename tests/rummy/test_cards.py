import pickle

import pytest

from games.rummy.cards import DECK, Rank, cards, check_copies, parse_card, parse_rank, points_of


def test_a_deck_is_52_cards_and_2_printed_jokers():
    assert [rank + suit for suit in "SHDC" for rank in "A23456789TJQK"] + ["JK", "JK"] == [*DECK]


def test_aces_tens_and_pictures_are_worth_10_and_other_cards_their_number():
    points = [card.points(None) for card in cards("AS 2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS")]
    assert points == [10, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10]


def test_printed_and_wild_jokers_are_worth_nothing():
    assert points_of(cards("JK 7H 7S 8S"), Rank.SEVEN) == 8


@pytest.mark.parametrize("typed", ["TH", "th", "10h", " 10H\t", "T♥", "10♡", "10♥\ufe0f"])
def test_cards_are_read_as_people_type_them(typed):
    assert parse_card(typed) == "TH"


def test_every_suit_symbol_and_joker_is_read():
    assert cards("a♠ a♦ a♣ a♤ a♢ a♧ joker Jk") == cards("AS AD AC AS AD AC JK JK")


@pytest.mark.parametrize("typed", ["", "1H", "11H", "TX", "H7", "7", "7HH", "J K", "7\0H"])
def test_anything_else_is_no_card(typed):
    with pytest.raises(ValueError, match="is no card"):
        parse_card(typed)


def test_ranks_are_read_as_people_type_them():
    assert [parse_rank(typed) for typed in ("q", " 10 ", "7")] == ["Q", "T", "7"]
    with pytest.raises(ValueError, match="is no rank"):
        parse_rank("1")


def test_two_decks_bound_the_copies_of_a_card():
    check_copies(cards("7H 7H JK JK JK JK"))
    for hand in ("7H 7H 7H", "JK JK JK JK JK"):
        with pytest.raises(ValueError, match="Two decks hold only"):
            check_copies(cards(hand))


def test_a_card_crosses_between_processes_as_itself():
    assert all(pickle.loads(pickle.dumps(card)) is card for card in DECK)
