import psycopg
import pytest
from django.db import (
    DataError,
    IntegrityError,
    OperationalError,
    close_old_connections,
    connection,
    transaction,
)

from games.matches.models import Match
from project.health.models import Sweep
from project.postgres.pipeline import Pipeline
from project.postgres.statements import (
    Columns,
    run,
    run_after_commit,
    run_together,
    write,
)
from tests.matches.support import Game

pytestmark = pytest.mark.django_db(transaction=True)

BACKEND = "SELECT pg_backend_pid()"
INSERT = "INSERT INTO health_sweep (name, ran_at) VALUES (%s, now())"


def stored():
    return sorted(Sweep.objects.values_list("name", flat=True))


def terminate(postgres, pid):
    with psycopg.connect(**postgres) as other:
        other.execute("SELECT pg_terminate_backend(%s, 5000)", [pid])


@pytest.mark.parametrize("only", [(), ("id", "turn_user")])
def test_a_row_is_read_as_the_orm_reads_it(only):
    expected = Game().row
    columns = Columns(Match, "m", only)
    match, rest = columns.read(run(f"SELECT {columns}, 7 FROM matches_match m")[0])
    assert rest == (7,)
    for field in Match._meta.concrete_fields:
        assert getattr(match, field.attname) == getattr(expected, field.attname), field.name


@pytest.mark.parametrize("text", ["'; --", "%s $1 \\", "आशा", "x" * 3_000_000], ids=len)
def test_text_stays_text(text):
    assert run("SELECT %(a)s::text, length(%(a)s)", {"a": text}) == [(text, len(text))]


def test_a_write_is_seen_by_whatever_comes_next_and_by_the_commit():
    with transaction.atomic():
        write(INSERT, ["a"])
        assert stored() == ["a"]
        write(INSERT, ["b"])
        assert run("SELECT count(*) FROM health_sweep") == [(2,)]
        write(INSERT, ["c"])
    assert stored() == ["a", "b", "c"]


def test_a_rollback_undoes_exactly_its_own_writes_and_what_would_have_followed():
    with transaction.atomic():
        write(INSERT, ["undone"])
        run_after_commit(INSERT, ["never"])
        transaction.set_rollback(True)
    with transaction.atomic():
        write(INSERT, ["kept"])
        run_after_commit(INSERT, ["later"])
        with transaction.atomic():
            write(INSERT, ["inner"])
            run_after_commit(INSERT, ["inner, later"])
            transaction.set_rollback(True)
        assert stored() == ["kept"]
    assert stored() == ["kept", "later"]


def test_a_write_that_fails_fails_its_commit():
    @transaction.atomic
    def write_twice():
        write(INSERT, ["a"])
        write(INSERT, ["a"])
        run_after_commit(INSERT, ["never"])

    with pytest.raises(IntegrityError):
        write_twice()
    assert stored() == []


def test_nothing_follows_a_commit_whose_failed_write_was_caught():
    heard = []
    with transaction.atomic():
        transaction.on_commit(lambda: heard.append("committed"))
        write(INSERT, ["a"])
        write(INSERT, ["a"])
        with pytest.raises(IntegrityError):
            stored()
    assert (stored(), heard) == ([], [])


def test_nothing_follows_a_failure_and_the_connection_goes_on():
    before = run(BACKEND)
    with pytest.raises(DataError):
        run_together(("SELECT 1 / %s::integer", [0]), (INSERT, ["a"]))
    assert (stored(), run(BACKEND)) == ([], before)


def test_a_lost_connection_fails_its_commit(postgres):
    @transaction.atomic
    def write_and_lose():
        ((pid,),) = run(BACKEND)
        write(INSERT, ["a"])
        terminate(postgres, pid)

    with pytest.raises(OperationalError):
        write_and_lose()
    close_old_connections()
    assert stored() == []


def test_a_connection_that_the_server_has_just_closed_is_replaced(postgres):
    ((first,),) = run(BACKEND)
    assert connection.is_usable()
    terminate(postgres, first)
    close_old_connections()
    assert run(BACKEND) != [(first,)]


def test_a_move_takes_three_round_trips(monkeypatch):
    game, trips, send = Game(), [], Pipeline.run
    player, body = game.players[game.turn], {"type": "draw", "source": "stock"}
    body["version"] = game.row.version
    monkeypatch.setattr(
        Pipeline, "run", lambda self, each, **how: trips.append(each) or send(self, each, **how)
    )
    assert player.post(f"{game.path}/moves", body, headers={"Idempotency-Key": "k"}).data["you"]
    assert [len(statements) for statements in trips] == [1, 4, 4]
