import pytest

from tests.dashboard.desk.world import World


@pytest.fixture
def world(db):
    return World()
