import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from project import cores

pytestmark = pytest.mark.skipif(
    not hasattr(os, "sched_getaffinity") or len(os.sched_getaffinity(0)) < 2,
    reason="Needs a choice of cores.",
)


def allowed():
    return os.sched_getaffinity(0)


def on_a_new_thread(work):
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(work).result()


def test_threads_share_one_core_except_for_long_work(monkeypatch):
    monkeypatch.setattr(cores, "_given_up", set())

    def request():
        before = allowed()
        with cores.on_any():
            during = allowed()
        return before, during, allowed()

    def web_process():
        cores.keep_to_one()
        return allowed(), on_a_new_thread(request)

    one, seen = on_a_new_thread(web_process)
    assert len(one) == 1
    assert seen == (one, allowed(), one)
