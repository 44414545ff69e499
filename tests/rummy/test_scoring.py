from games.rummy import events
from tests.rummy.tables import COMPLETE, OWES_10, OWES_25, OWES_94, Table


def test_losing_hands_are_arranged_at_their_cheapest_shown_and_capped():
    result = Table(COMPLETE, OWES_25, OWES_94).go_out().result
    assert (result.ended_by, result.points) == ("declaration", (0, 25, 80))
    assert [sum(group.points for group in hand) for hand in result.hands] == [0, 25, 94]


def test_points_are_capped_then_halved_down_then_raised():
    table = Table(COMPLETE, OWES_25, OWES_94, OWES_10, variant="points", min_points=7)
    assert table.go_out().result.points == (0, 12, 40, 7)


def test_a_seat_that_has_drawn_pays_in_full():
    table = Table(OWES_25, COMPLETE, OWES_25, variant="points").pass_turns()
    assert table.go_out().result.points == (25, 0, 12)


def test_a_complete_losing_hand_pays_the_least():
    assert Table(COMPLETE, COMPLETE, variant="points").go_out().result.points == (0, 2)


def test_wild_cards_serve_in_the_show():
    result = Table(COMPLETE, OWES_25, cut="JS").go_out().result
    assert (result.wild_rank, result.points) == ("J", (0, 15))


def test_the_last_seat_wins_without_showing():
    result = Table(OWES_10, OWES_94, variant="points").drop().result
    assert (result.winner, result.ended_by, result.hands) == (1, "last_seat", (None, None))


def test_at_the_turn_limit_the_fewest_points_before_the_cap_win():
    table = Table(OWES_94, OWES_25, OWES_10, turn_limit=2, max_points=5).pass_turns(5)
    assert table.result is None
    result = table.pass_turns().result
    assert (result.winner, result.ended_by, result.points) == (2, "turn_limit", (5, 5, 0))
    assert all(result.hands)


def test_a_tie_at_the_turn_limit_goes_to_the_earliest_from_the_starter():
    table = Table(COMPLETE, OWES_10, OWES_10, turn_limit=1).go_out()
    table.give(0, OWES_10).give(1, OWES_25).give(2, OWES_10).pass_turns(3)
    assert (table.result.number, table.result.winner) == (2, 2)


def test_the_turn_limit_counts_the_seats_dealt_in():
    table = Table(COMPLETE, OWES_10, OWES_25, turn_limit=2).resign(2).go_out()
    assert table.pass_turns(3).result.number == 1
    assert table.pass_turns().result.points[2] is None


def test_a_declaration_in_the_last_turn_beats_the_turn_limit():
    table = Table(OWES_10, COMPLETE, turn_limit=1).pass_turns().go_out()
    assert table.result.ended_by == "declaration"


def test_scores_change_and_seats_go_out_only_when_the_round_ends():
    table = Table(OWES_94, COMPLETE, OWES_10, variant="pool101", scores=[90, 0, 0]).drop()
    assert (table.match.scores, table.match.remaining) == ((90, 0, 0), [0, 1, 2])
    assert (table.go_out().match.scores, table.match.remaining) == ((110, 0, 5), [1, 2])
    assert table.events[2] == events.LeftMatch(0, "eliminated")


def test_under_collect_the_winner_rises_and_losers_stay():
    table = Table(COMPLETE, OWES_25, OWES_10, scores=[64, 2, 3]).go_out()
    assert (table.match.scores, table.match.is_over) == ((99, 2, 3), False)
    assert Table(COMPLETE, OWES_25, scores=[75, 0]).go_out().match.is_over


def test_under_transfer_losers_fall_by_what_the_winner_gains():
    def match(**rules):
        return Table(COMPLETE, OWES_25, OWES_10, variant="deals", **rules).go_out().match

    assert match().scores == (17, -12, -5)
    assert [match(target=target).is_over for target in (None, 18, 17)] == [False, False, True]


def test_in_a_pool_losers_rise_and_are_out_at_the_target():
    def match(score):
        return Table(COMPLETE, OWES_10, variant="pool101", scores=[7, score]).go_out().match

    assert (match(95).scores, match(95).is_over) == ((7, 100), False)
    assert (match(96).is_over, match(96).places) == (True, (1, 2))


def test_a_match_ends_after_its_rounds():
    table = Table(OWES_10, OWES_25, variant="pool201", rounds=2).drop()
    assert (table.match.is_over, table.round.number) == (False, 2)
    assert table.drop().events[-1] == events.Finished((1, 1))


def test_seats_in_the_match_are_placed_by_score_and_ties_share_the_better_place():
    assert Table(COMPLETE, OWES_10, OWES_25, scores=[65, 100, 0]).go_out().match.places == (1, 1, 3)
    pool = Table(COMPLETE, OWES_94, OWES_10, variant="pool201", rounds=1)
    assert pool.go_out().match.places == (1, 3, 2)


def test_seats_that_left_follow_whatever_their_score_later_rounds_first():
    table = Table(COMPLETE, OWES_10, OWES_25, scores=[0, 90, 50]).resign(1).go_out().resign(2)
    assert table.match.places == (1, 3, 2)


def test_in_one_round_those_put_out_come_by_score_before_those_who_gave_up():
    hands, scores = [OWES_10, COMPLETE, OWES_94, OWES_10, OWES_10], [0, 0, 100, 100, 50]
    table = Table(*hands, variant="pool101", scores=scores, on_timeout="forfeit")
    assert table.resign(4).time_out().go_out().match.places == (4, 1, 3, 2, 4)
