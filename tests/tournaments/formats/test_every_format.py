import pytest
from msgspec.structs import replace

from games.tournaments.formats import Format, Plan, PlanError, check_plan, draw_seeds
from tests.tournaments.formats.support import Event, check_standings, seated_in, table

PLANS = [
    Plan(Format.KNOCKOUT),
    Plan(Format.KNOCKOUT, 5, advancing=2),
    Plan(Format.SWISS),
    Plan(Format.SWISS, 3, lot=7),
    Plan(Format.ROUND_ROBIN),
]
every_plan = pytest.mark.parametrize("plan", PLANS, ids=lambda p: f"{p.format}-{p.table_size}")


@every_plan
def test_any_result_may_be_corrected_at_any_time(plan):
    for field in range(2, 18):
        event = Event(plan, field)
        while pairing := event.pair():
            seated = seated_in(pairing)
            assert len(seated) == len(event.active.intersection(seated))
            event.record(*map(event.with_mishaps, pairing.tables), is_decider=pairing.is_decider)
            at = event.lot.randrange(len(event.history))
            corrected = tuple(event.with_mishaps(t.entrants) for t in event.history[at].tables)
            event.history[at] = replace(event.history[at], tables=corrected)
            check_standings(event)


@every_plan
def test_the_same_event_pairs_the_same_however_its_entrants_are_listed(plan):
    one, other = Event(plan, 13), Event(plan, 13)
    other.entrants.reverse()
    assert one.play(one.by_luck) == other.play(other.by_luck)


@every_plan
def test_open_tables_count_for_nothing_and_hold_up_the_next_round(plan):
    check_plan(plan)
    event = Event(plan, 6)
    before = event.standings()
    event.record(*(table(*((n, None) for n in seated)) for seated in event.pair().tables))
    assert event.standings() == before
    with pytest.raises(ValueError, match="open"):
        event.pair()


@every_plan
@pytest.mark.parametrize("field", [0, 1])
def test_fewer_than_two_have_nothing_to_play(plan, field):
    event = Event(plan, field)
    assert event.pair() is None
    assert len(event.standings()) == field


@pytest.mark.parametrize(
    ("plan", "field"),
    [
        (Plan(Format.SWISS, 1), "table_size"),
        (Plan(Format.KNOCKOUT, 7), "table_size"),
        (Plan(Format.ROUND_ROBIN, 3), "table_size"),
        (Plan(Format.KNOCKOUT, 4, advancing=4), "advancing"),
        (Plan(Format.KNOCKOUT, 4, advancing=0), "advancing"),
        (Plan(Format.SWISS, 4, advancing=2), "advancing"),
        (Plan(Format.KNOCKOUT, rounds=3), "rounds"),
        (Plan(Format.SWISS, rounds=0), "rounds"),
        (Plan(Format.SWISS, rounds=31), "rounds"),
    ],
)
def test_a_plan_that_cannot_be_played_names_its_fault(plan, field):
    with pytest.raises(PlanError) as refusal:
        check_plan(plan)
    assert refusal.value.field == field


def test_seeds_by_lot_depend_on_the_lot_alone():
    seeds = draw_seeds(range(20), lot=1)
    assert sorted(seeds.values()) == list(range(1, 21))
    assert seeds == draw_seeds(reversed(range(20)), lot=1)
    assert seeds != draw_seeds(range(20), lot=2)


def test_the_rated_are_seeded_first_from_the_highest():
    assert draw_seeds([1, 2, 3], lot=1, ratings={2: -4.0, 3: 9.5}) == {3: 1, 2: 2, 1: 3}
