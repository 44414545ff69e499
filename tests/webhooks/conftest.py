import pytest

from tests.outgoing.receiver import receiving
from tests.webhooks.support import cancelled_hook


@pytest.fixture
def receiver(tmp_path, settings, monkeypatch):
    with receiving(tmp_path, settings, monkeypatch) as started:
        yield started


@pytest.fixture
def hook(db, receiver):
    """Of a tournament that has been cancelled, so one delivery is waiting to be sent."""
    return cancelled_hook(receiver)
