"""Real workers, and a receiver on loopback."""

import pytest

from tests.e2e.harness import eventually
from tests.e2e.players import Player
from tests.outgoing.receiver import self_signed, serving
from tests.webhooks.support import verified


@pytest.mark.slow
@pytest.mark.long
def test_a_bot_tournament_reports_to_a_receiver_that_fails_at_first(start_server, tmp_path):
    certificate = self_signed(tmp_path / "receiver.pem")
    server = start_server(OUTGOING_ALLOWED_NETWORKS="127.0.0.1", SSL_CERT_FILE=certificate)
    host, terms = Player(server.http), {"name": "Bots", "format": "swiss", "rounds": 1}
    path = f"/tournaments/{host.request('POST', '/tournaments', json=terms)['id']}"
    for _ in range(2):
        host.request("POST", f"{path}/entries", json={"bot": "medium"})

    with serving(certificate) as receiver:
        url = f"https://127.0.0.1:{receiver.server_port}/"
        webhook = host.request("POST", f"{path}/webhooks", json={"url": url})
        log = f"{path}/webhooks/{webhook['id']}/deliveries"

        def statuses():
            return [delivery["status"] for delivery in host.request("GET", log)["results"]]

        receiver.answer(503)
        host.request("POST", f"{path}/start")
        eventually(lambda: statuses() == ["delivered"] * 2)

    sent = {
        each.headers["webhook-id"]: verified(webhook["secret"], each) for each in receiver.requests
    }
    assert (len(receiver.requests), len(sent)) == (3, 2)
    (ended,) = (event["data"] for event in sent.values() if event["type"] == "tournament.ended")
    assert ended["standings"]["results"] == host.request("GET", f"{path}/standings")["results"]
