import json
import os
import re
import subprocess
import sys
from pathlib import Path

from tests.e2e.harness import PATIENCE_SECONDS, ROOT, environment, program


def test_the_readmes_lines_play_a_bot_to_the_end_and_seat_two_people(server):
    script = "\n".join(re.findall(r"```sh\n(.*?)```", (ROOT / "README.md").read_text(), re.S))
    script = script.replace("http://127.0.0.1:8000", server.url)
    script = script.replace(".venv/bin/python", sys.executable)
    folders = [str(Path(program(name)).parent) for name in ("curl", "jq")]
    ran = subprocess.run(
        ["bash", "-eo", "pipefail", "-c", script],
        cwd=ROOT,
        env=environment(PATH=os.pathsep.join([*folders, os.environ["PATH"]]), no_proxy="*"),
        capture_output=True,
        text=True,
        timeout=PATIENCE_SECONDS,
    )
    assert (ran.returncode, ran.stderr) == (0, "")
    *_, newcomer, bot, verdict, second_match = ran.stdout.splitlines()
    seats = [json.loads(newcomer), json.loads(bot)]
    assert [seat["name"] for seat in seats] == ["newcomer", "Medium bot"]
    assert min(seat["place"] for seat in seats) == 1
    assert verdict.startswith("The record verifies.")
    assert json.loads(second_match)["status"] == "active"
