"""Real races, each run a few times: whoever wins, the outcome must be whole."""

from functools import partial

import pytest

from games.matches.models import Match
from games.tournaments.models import Tournament
from tests.support import race
from tests.tournaments.running import Running, match_of, results, step_all, wake, work
from tests.tournaments.support import Event

pytestmark = pytest.mark.django_db(transaction=True)

TRIES = range(2)


def test_doubled_workers_pair_a_round_once():
    event = Running(players=6, rounds=3)
    for round in (1, 2):
        for table in event.tables(round):
            event.win(table)
        wake()
        race(step_all, step_all, step_all)
        assert (len(event.rounds()), Match.objects.count()) == (round + 1, 3 * (round + 1))
    assert not Tournament.objects.filter(failures__gt=0).exists()


def test_two_starts_make_one_round():
    for _ in TRIES:
        event = Event(players=2)
        answers = race(*(partial(event.post, "start", event.host.twin()) for _ in range(2)))
        assert sorted(answer.status_code for answer in answers) == [200, 409]
        assert Match.objects.filter(tournament=event.id).count() == 1


def test_a_ruling_beats_the_worker_s_settlement_in_either_order():
    ruling = [{"seat": 0, "place": 2}, {"seat": 1, "place": 1}]
    for _ in TRIES:
        event = Running("knockout", players=2)
        event.win(table := event.table())
        wake()
        race(step_all, partial(event.use, f"tables/{table['id']}/result", results=ruling))
        work()
        assert results(event.table()) == [(2, False), (1, False)]


def test_a_round_paired_as_the_host_pauses_has_no_running_clock():
    for _ in TRIES:
        event = Running(players=2, rounds=2)
        event.win(event.table())
        wake()
        race(step_all, partial(event.use, "pause"))
        work()
        assert not Match.objects.filter(tournament=event.id).exclude(deadline=None).exists()


def test_one_who_withdraws_as_a_round_is_paired_holds_no_table_up():
    for _ in TRIES:
        event = Running(players=2, rounds=2)
        event.win(event.table())
        wake()
        race(step_all, partial(event.post, "withdraw", event.players[0]))
        work()
        assert (event.row.status, match_of(event.table()).status) == ("finished", "finished")
