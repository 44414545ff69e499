from contextlib import ExitStack, closing

import pytest

from tests.e2e.harness import Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A running `manage.py serve` that tests share, so leave it running."""
    with closing(Server(DATA_DIR=tmp_path_factory.mktemp("data"), RATE_LIMITS="off")) as shared:
        yield shared.start()


@pytest.fixture
def start_server(tmp_path):
    """Starts a server of the test's own. Takes `Server`'s arguments."""
    with ExitStack() as stack:

        def start(*arguments, **variables):
            private = Server(*arguments, **{"DATA_DIR": tmp_path / "data", **variables})
            return stack.enter_context(closing(private)).start()

        yield start
