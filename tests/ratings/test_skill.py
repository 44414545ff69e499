import pytest

from games.ratings.skill import NEWCOMER, Skill, after_match, shown


def ratings(skills, places):
    return [shown(skill.mu) for skill in after_match(skills, places)]


@pytest.mark.parametrize("seats", range(2, 7))
def test_among_equals_a_better_place_earns_more(seats):
    after = ratings([NEWCOMER] * seats, range(1, seats + 1))
    assert after == sorted(set(after), reverse=True)
    assert after[0] > 1500 > after[-1]


def test_the_order_of_the_seats_does_not_matter():
    first, second, third = ratings([NEWCOMER] * 3, [1, 2, 3])
    assert ratings([NEWCOMER] * 3, [2, 3, 1]) == [second, third, first]


def test_equals_who_tie_fare_alike():
    assert ratings([NEWCOMER] * 2, [1, 1]) == [1500, 1500]
    assert len(set(ratings([NEWCOMER] * 4, [1, 2, 2, 2])[1:])) == 1


def test_a_tie_draws_unequal_players_together():
    strong, weak = after_match([Skill(30, 4), Skill(20, 4)], [1, 1])
    assert 20 < weak.mu < strong.mu < 30


def test_a_newcomer_moves_further_than_a_known_player():
    newcomer, known = ratings([NEWCOMER, Skill(25, 2)], [1, 2])
    assert newcomer - 1500 > 1500 - known > 0
