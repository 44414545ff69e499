import pytest

from games.rummy import events
from games.rummy.cards import cards
from tests.rummy.tables import COMPLETE, OWES_10, OWES_25, OWES_94, Table


@pytest.mark.parametrize("variant", ["classic", "points"])
def test_a_forfeit_is_exactly_a_resignation(variant):
    def table():
        return Table(OWES_10, OWES_25, variant=variant, on_timeout="forfeit").draw()

    late, resigned = table().time_out(), table().resign(0)
    assert (late.result, late.round) == (resigned.result, resigned.round)
    assert late.match.places == (2, 1)
    assert late.events[:3] == (
        events.TimedOut(0),
        events.Discarded(0, "8S"),
        events.LeftMatch(0, "timeout"),
    )


def test_autoplay_draws_from_the_stock_and_discards_that_card():
    assert Table(OWES_10, OWES_25, variant="points").time_out().events == (
        events.TimedOut(0),
        events.Drew(0, "stock", "8S"),
        events.Discarded(0, "8S"),
        events.TurnStarted(1),
    )


def test_autoplay_after_a_draw_discards_the_card_drawn():
    table = Table(OWES_10, OWES_25, variant="points").draw("discard").time_out()
    assert (table.round.hands[0].cards, table.round.discards) == (cards(OWES_10), ("JD",))


def test_autoplay_counts_as_the_seats_draw():
    assert Table(OWES_25, COMPLETE, variant="points").time_out().go_out().result.points == (25, 0)


def test_the_third_time_out_in_a_row_is_a_forfeit_and_a_draw_does_not_reset_the_count():
    table = Table(OWES_10, OWES_25, variant="points").time_out(4).draw().time_out()
    assert (table.match.is_over, table.result.points) == (True, (80, 0))


@pytest.mark.parametrize("end_turn", [Table.pass_turns, Table.go_out, Table.drop])
def test_a_turn_that_the_seat_ends_itself_resets_the_count(end_turn):
    table = Table(OWES_10, OWES_25, OWES_94, variant="pool201").time_out(6)
    assert [seat.timeouts for seat in end_turn(table).match.seats] == [0, 2, 2]


def test_a_new_round_does_not_reset_the_count():
    table = Table(OWES_10, COMPLETE, variant="pool201").time_out(3).go_out()
    assert (table.round.number, table.match.seats[0].timeouts) == (2, 2)
    assert table.pass_turns().time_out().match.is_over
