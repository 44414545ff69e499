from games.rummy.cards import Rank
from games.rummy.hands import judge
from tests.rummy.tables import groups


def points_by_group(text, wild=None):
    return [group.points for group in judge(groups(text), wild).groups]


def flaw(text):
    return judge(groups(text)).flaw


def test_a_complete_hand_has_13_cards_in_melds_with_two_runs_one_of_them_pure():
    assert flaw("AS 2S 3S | 4H JK 6H | 9S 9H 9D | KS KH KD KC") is None
    assert flaw("AS JK 3S | 4H JK 6H | 9S 9H 9D | KS KH KD KC") == "The hand has no pure run."
    assert flaw("AS 2S 3S | 4H 4D 4C | 9S 9H 9D | KS KH KD KC") == "The hand needs a second run."
    assert flaw("AS 2S 3S | 4H JK 6H | 9S 9H 9D") == "A complete hand has 13 cards."


def test_a_loose_joker_costs_nothing_but_leaves_the_hand_incomplete():
    hand = judge(groups("AS 2S 3S | 4H 5H 6H | 9S 9H 9D | KS KH KD | JK"))
    assert (hand.points, hand.flaw) == (0, "Some cards are in no meld: JK.")


def test_one_long_run_is_one_run():
    assert flaw("AS 2S 3S 4S 5S 6S | 9S 9H 9D | KS KH KD KC") == "The hand needs a second run."


def test_with_two_runs_the_cards_outside_melds_count():
    assert points_by_group("AS 2S 3S | 4H JK 6H | 9S 9H 9D | KS QH 2D 5C") == [0, 0, 0, 27]


def test_with_a_pure_run_only_everything_else_counts():
    assert points_by_group("AS 2S 3S | 4H JK 4D | 9S 9H 9D | KS QH 2D 5C") == [0, 8, 27, 27]


def test_with_no_pure_run_every_card_counts():
    assert points_by_group("AS JK 3S | 4H JK 6H | 9S 9H 9D | KS QH 2D 5C") == [13, 10, 27, 27]


def test_wild_cards_count_for_nothing_outside_melds():
    assert points_by_group("KS QH 2D 5C", Rank.KING) == [17]
