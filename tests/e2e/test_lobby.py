from tests.e2e.harness import eventually
from tests.e2e.players import Player


def test_the_worker_matches_two_stored_requests(server):
    first, second = Player(server.http), Player(server.http)
    request = first.request("POST", "/match-requests", json={"turn_seconds": 4321})
    second.request("POST", "/match-requests", json={"turn_seconds": 4321})

    match = eventually(lambda: first.request("GET", f"/match-requests/{request['id']}")["match"])

    assert second.view({"id": match})["status"] == "active"
