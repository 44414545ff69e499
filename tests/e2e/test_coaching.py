import pytest

from tests.e2e.harness import eventually
from tests.e2e.players import Player

pytestmark = pytest.mark.slow


def test_a_match_played_by_hints_gets_a_clean_review_from_the_worker(server):
    player = Player(server.http)
    match = player.create(bots=["easy"], rules={"rounds": 1, "turn_limit": 3})
    path = f"/matches/{match['id']}"
    while player.wait_for_turn(match)["status"] == "active":
        for _ in ("draw", "discard"):
            hint = player.request("GET", f"{path}/hint")
            player.request("POST", f"{path}/moves", json=hint["move"])

    assert player.request("GET", f"{path}/review")["status"] == "pending"
    summary = eventually(lambda: player.request("GET", f"{path}/review").get("summary"))

    draws = [each for each in player.events(match) if each["type"] == "drew" and each["seat"] == 0]
    assert summary["turns"] == summary["turns_matching_expert"] == len(draws)
