import pytest

from tests.outgoing.receiver import receiving


@pytest.fixture
def receiver(tmp_path, settings, monkeypatch):
    with receiving(tmp_path, settings, monkeypatch) as receiver:
        yield receiver
