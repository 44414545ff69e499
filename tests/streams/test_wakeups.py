import psycopg
import pytest
from django.db import connection, transaction

from project import wakeups
from project.wakeups import gathering, wake
from tests.e2e.harness import eventually
from tests.matches.support import Game

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_commit_stands_and_is_answered_though_its_wake_up_fails(monkeypatch):
    game = Game()
    monkeypatch.setattr("project.wakeups.CHANNEL", "")  # PostgreSQL refuses this name.

    with transaction.atomic(), transaction.atomic():
        wake("from a savepoint")
    assert game.draw().status_code == 200
    assert game.view()["round"]["phase"] == "discard"


@pytest.fixture
def next_notice(postgres):
    database = postgres | {"dbname": connection.settings_dict["NAME"]}
    with psycopg.connect(**database, autocommit=True) as listener:
        listener.execute("LISTEN wakeups")

        def keys():
            [notice] = listener.notifies(timeout=10, stop_after=1)
            return sorted(notice.payload.split())

        yield keys


def test_gathered_wake_ups_go_together_and_only_once_committed(next_notice, monkeypatch):
    monkeypatch.setattr(wakeups, "PAUSE_SECONDS", 0.5)
    with gathering():
        wake("first")
        assert next_notice() == ["first"]
        with transaction.atomic():
            wake("undone")
            transaction.set_rollback(True)
        with transaction.atomic():
            wake("a", "b")
            wake("b", "c")
    assert next_notice() == ["a", "b", "c"]


def test_gathering_outlives_a_failure(next_notice, monkeypatch, caplog):
    with gathering():
        with monkeypatch.context() as patch:
            patch.setattr(wakeups, "CHANNEL", "")
            wake("lost")
            eventually(lambda: caplog.records)
        wake("later")
        assert next_notice() == ["later"]
