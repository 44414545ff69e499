"""A client that a public generator makes from the OpenAPI document can play a match."""

import importlib
import json
import subprocess
import sys

import pytest

from tests.e2e.harness import PATIENCE_SECONDS, eventually

pytestmark = pytest.mark.slow


@pytest.fixture
def generated(server, tmp_path, monkeypatch):
    """Imports a module of the generated package."""
    (tmp_path / "openapi.json").write_bytes(server.http.get("/api/v1/schema").content)
    # The hooks would only format the code.
    (tmp_path / "config.json").write_text(json.dumps({"post_hooks": []}))
    options = "--path openapi.json --config config.json --meta none --output-path rummy_client"
    command = [sys.executable, "-m", "openapi_python_client", "generate", "--fail-on-warning"]
    done = subprocess.run(
        [*command, *options.split()],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=PATIENCE_SECONDS,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    monkeypatch.syspath_prepend(tmp_path)
    return lambda name: importlib.import_module(f"rummy_client.{name}")


def test_a_generated_client_plays_a_match_to_its_end(server, generated):
    models, clients = generated("models"), generated("client")
    options = {"base_url": server.url, "httpx_args": {"trust_env": False}}

    def call(operation, *arguments, **more):
        return generated(f"api.{operation}").sync(*arguments, client=client, **more)

    def view_when_needed():
        view = call("matches.get_match", match.id)
        return view if view.status != "active" or "draw_stock" in view.you.actions else None

    def draw(view):
        move = models.DrawRequest.from_dict(
            {"version": view.version, "type": "draw", "source": "stock"}
        )
        return call("matches.make_move", match.id, body=move)

    def finish_turn(view):
        best = call("hands.arrange_hand", body=models.LooseHandRequest(cards=view.you.hand))
        type = "declare" if best.complete else "discard"
        request = models.DeclareRequest if best.complete else models.DiscardRequest
        move = request.from_dict({"version": view.version, "type": type, "card": best.discard})
        assert call("matches.make_move", match.id, body=move).version > view.version

    with clients.Client(**options) as client:
        token = call("accounts.sign_up_guest").token
    with clients.AuthenticatedClient(token=token, **options) as client:
        terms = models.NewMatchRequest.from_dict({"bots": ["medium"]})
        match = call("matches.create_match", body=terms)
        while (view := eventually(view_when_needed)).status == "active":
            finish_turn(draw(view))

        refused = draw(view)
        events = call("matches.list_events", match.id, after=view.seq - 1).results
        record = call("matches.get_record", match.id)

    assert (type(refused), refused.code) == (models.Problem, "match_not_active")
    assert [event.type_ for event in events] == ["finished"]
    assert record.places == [seat.place for seat in view.seats]
    assert record.rounds[-1].ended_by in {"declaration", "turn_limit"}
