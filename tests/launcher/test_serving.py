from functools import partial
from types import SimpleNamespace

import pytest

from project.environment import SetupError
from project.health.sweeps import EXPECTED, record_sweep
from project.launcher import serving
from project.launcher.child import Child
from project.launcher.supervisor import Service, Supervisor


@pytest.mark.django_db(transaction=True)
def test_an_earlier_runs_sweeps_do_not_make_it_ready(monkeypatch):
    monkeypatch.setattr(serving, "TRIES_TO_START", 1)
    for name in EXPECTED:
        record_sweep(name)
    worker = Service("worker", partial(Child, ["false"]))
    address = SimpleNamespace(is_healthy=lambda: True)
    supervisor = Supervisor()

    with pytest.raises(SetupError, match="The worker process does not start"):
        serving.start_and_wait([worker], address, supervisor)

    supervisor.stop()
