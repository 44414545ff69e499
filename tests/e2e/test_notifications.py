"""Real workers, and a push service on loopback."""

import signal

import pytest

from tests.e2e.harness import eventually
from tests.e2e.players import Player, check_that_a_clock_runs_out
from tests.notifications.support import Browser
from tests.outgoing.receiver import self_signed, serving


@pytest.mark.slow
@pytest.mark.long
def test_pushes_follow_a_clock_and_a_stuck_sender_stops_no_time_out(start_server, tmp_path):
    certificate = self_signed(tmp_path / "receiver.pem")
    server = start_server(
        NOTIFY_CLOCK_SECONDS=5, OUTGOING_ALLOWED_NETWORKS="127.0.0.1", SSL_CERT_FILE=certificate
    )
    with serving(certificate) as receiver:
        player, browser = Player(server.http), Browser(f"https://127.0.0.1:{receiver.server_port}")
        player.request("PUT", "/push/web", json=browser.subscription)
        player.create(bots=["easy"], turn_seconds=20)

        eventually(lambda: len(receiver.requests) >= 2)
        kinds = [browser.read(request)["kind"] for request in receiver.requests[:2]]
        assert kinds == ["your_turn", "time_running_out"]

    worker = server.child("--queues=outgoing")
    worker.send_signal(signal.SIGSTOP)
    try:
        check_that_a_clock_runs_out(server.http, server.conninfo)
    finally:
        worker.send_signal(signal.SIGCONT)
