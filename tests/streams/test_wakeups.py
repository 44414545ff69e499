import pytest
from django.db import transaction

from project.wakeups import wake
from tests.matches.support import Game

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_commit_stands_and_is_answered_though_its_wake_up_fails(monkeypatch):
    game = Game()
    monkeypatch.setattr("project.wakeups.CHANNEL", "")  # PostgreSQL refuses this name.

    with transaction.atomic(), transaction.atomic():
        wake("from a savepoint")
    assert game.draw().status_code == 200
    assert game.view()["round"]["phase"] == "discard"
