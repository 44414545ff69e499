import pytest

from games.rummy import events
from games.rummy.cards import cards
from games.rummy.legality import actions_of
from games.rummy.moves import Draw, IllegalMoveError, Remove, Source
from games.rummy.view import view_for
from tests.rummy.tables import COMPLETE, OWES_10, OWES_25, OWES_94, Table

BADLY_GROUPED = "AS 2S 3S | 4H 5H 6H | 9S 9H TC | 9D JC QC KC"


def refusal(move, *args):
    with pytest.raises(IllegalMoveError) as raised:
        move(*args)
    return raised.value.refusal


def test_a_seat_draws_the_top_of_the_stock_or_of_the_pile():
    def table():
        return Table(OWES_25, OWES_10, stock="AS AH", discards="KC JD")

    assert table().draw("stock").round.hand.cards == cards(f"{OWES_25} AS")
    assert table().draw("discard").round.hand.cards == cards(f"{OWES_25} JD")


def test_play_goes_by_rising_seat_number():
    table = Table(OWES_25, OWES_10, OWES_94)
    assert [table.pass_turns().round.turn for _ in range(4)] == [1, 2, 0, 1]


def test_any_card_may_be_discarded_even_the_one_just_taken():
    table = Table(OWES_25, OWES_10).draw("discard").discard("JD")
    assert (table.round.hands[0].cards, table.round.discards) == (cards(OWES_25), ("JD",))


def test_moves_out_of_turn_or_phase_are_refused():
    table = Table(OWES_25, OWES_10, variant="points")
    assert refusal(table.play, Draw(1, Source.STOCK)) == "not_your_turn"
    assert refusal(table.discard, "AS") == refusal(table.declare, "AS") == "wrong_phase"
    table.draw()
    assert refusal(table.draw) == refusal(table.drop) == "wrong_phase"
    assert refusal(table.discard, "AS") == refusal(table.declare, "AS") == "card_not_in_hand"
    assert refusal(table.resign(0).draw) == "match_not_active"


@pytest.mark.parametrize("joker", ["JK", "6C"])
def test_without_take_jokers_a_joker_is_taken_only_in_the_very_first_turn(joker):
    def table(**rules):
        return Table(OWES_25, OWES_10, OWES_94, variant="points", cut="6D", discards=joker, **rules)

    assert table().draw("discard").round.drawn == joker
    assert refusal(table().drop().draw, "discard") == "joker_not_drawable"
    assert actions_of(table().drop().match, 1) == ("draw_stock", "drop", "resign")
    assert table(take_jokers=True).drop().draw("discard").round.drawn == joker


def test_declare_is_offered_whenever_discard_is():
    table = Table(OWES_94, OWES_10)
    assert actions_of(table.match, 0) == ("draw_stock", "draw_discard", "resign")
    assert actions_of(table.draw().match, 0) == ("discard", "declare", "resign")
    assert actions_of(table.match, 1) == ("resign",)


def test_a_declaration_without_groups_is_judged_by_the_best_arrangement():
    assert Table(COMPLETE, OWES_10).draw().declare("8S").result.winner == 0


def test_a_declaration_with_groups_is_judged_and_shown_exactly_as_grouped():
    table = Table(COMPLETE, OWES_10).draw()
    assert refusal(table.declare, "8S", BADLY_GROUPED) == "invalid_declaration"
    table.declare("8S", "9D 9S 9H | KC QC JC TC | 3S AS 2S | 4H 5H 6H")
    assert table.result.hands[0][1].cards == cards("KC QC JC TC")


def test_a_declaration_follows_the_rule_on_long_sets():
    def declare(long_sets):
        table = Table("AS 2S 3S 4H 5H 6H 7H 8H 9S 9H 9D 9C JK", OWES_10, long_sets=long_sets)
        return table.draw().declare("8S", "AS 2S 3S | 4H 5H 6H 7H 8H | 9S 9H 9D 9C JK")

    assert declare(True).result.winner == 0
    assert refusal(declare, False) == "invalid_declaration"


@pytest.mark.parametrize("variant", ["classic", "points"])
@pytest.mark.parametrize("last", ["TC JC QC", "TC JC QC KC AC", "TC JC QC KC KC", "8S TC JC QC"])
def test_groups_that_are_not_the_13_remaining_cards_are_refused_at_no_cost(variant, last):
    table = Table(COMPLETE, OWES_10, variant=variant).draw()
    grouped = f"AS 2S 3S | 4H 5H 6H | 9S 9H 9D | {last}"
    assert refusal(table.declare, "8S", grouped) == "invalid_declaration"


def test_an_incomplete_declaration_is_refused_with_the_reason():
    with pytest.raises(IllegalMoveError, match="no pure run"):
        Table(OWES_94, OWES_10).draw().declare("8S")


def test_a_wrong_declaration_costs_its_price_and_shows_only_its_discard():
    table = Table(OWES_10, COMPLETE, OWES_25, variant="points", wrong_declaration=95).go_out()
    assert table.events == (
        events.Discarded(0, "8S"),
        events.LeftRound(0, "wrong_declaration", 95),
        events.TurnStarted(1),
    )
    result = table.go_out().result
    assert (result.points[0], result.hands[0]) == (95, None)


def test_a_drop_costs_more_once_the_seat_has_drawn():
    table = Table(OWES_94, OWES_25, OWES_10, variant="points").drop().pass_turns(2).drop()
    assert table.result.points == (20, 40, 0)


def test_a_drop_is_refused_where_it_has_no_price():
    assert refusal(Table(OWES_94, OWES_25).drop) == "drop_not_allowed"


def test_a_seat_that_dropped_is_passed_over_and_holds_no_cards():
    table = Table(OWES_94, OWES_25, OWES_10, variant="points").drop().pass_turns(2)
    view = view_for(table.match, 0)
    assert (view.round.turn, view.you.hand, view.you.actions) == (1, (), ("resign",))
    assert (view.seats[0].status, view.seats[0].cards) == ("dropped", 0)


def test_what_a_leaver_owes_is_never_capped_halved_or_raised():
    def owed(price):
        rules = {"first_drop": price, "max_points": 30, "min_points": 10}
        return Table(OWES_94, OWES_25, variant="points", **rules).drop().result.points[0]

    assert [owed(price) for price in (0, 1, 130)] == [0, 1, 130]


@pytest.mark.parametrize(("variant", "owes"), [("classic", 0), ("points", 70), ("pool101", 70)])
@pytest.mark.parametrize("seat", [0, 1])
def test_resigning_in_or_out_of_turn_costs_the_most_but_nothing_under_collect(variant, owes, seat):
    table = Table(OWES_10, OWES_25, variant=variant, max_points=70).resign(seat)
    assert (table.result.points[seat], table.match.places[seat]) == (owes, 2)
    assert table.match.is_over


def test_a_seat_that_resigns_with_14_cards_discards_the_one_it_drew():
    table = Table(OWES_10, OWES_25, OWES_94).draw().resign(0)
    assert table.events == (
        events.Discarded(0, "8S"),
        events.LeftMatch(0, "resigned"),
        events.TurnStarted(1),
    )
    assert refusal(table.resign, 0) == "not_your_turn"


def test_a_seat_that_resigns_after_leaving_the_round_owes_what_it_owed():
    table = Table(OWES_94, COMPLETE, OWES_10, variant="points").drop().resign(0).go_out()
    assert table.result.points[0] == 20


def test_a_removal_is_a_resignation_under_another_name():
    removed, resigned = Table(OWES_10, OWES_25).play(Remove(1)), Table(OWES_10, OWES_25).resign(1)
    assert (removed.match, removed.events[0]) == (resigned.match, events.LeftMatch(1, "removed"))


def test_a_turn_counts_however_it_ends_but_resigning_out_of_turn_ends_none():
    table = Table(*[OWES_94] * 6, variant="points").draw().resign(5)
    assert (table.round.turns_played, table.round.drawn) == (0, "8S")
    assert table.events == (events.LeftMatch(5, "resigned"),)
    assert table.resign(0).drop().go_out().time_out().round.turns_played == 4
