"""Kills the service's processes while it is played on, then audits what it kept."""

import argparse
import sys
import time
from pathlib import Path

from django.db import connection

from benchmarks.chaos.crowd import Crowd
from benchmarks.chaos.faults import plan, strike, watching
from benchmarks.chaos.journal import Journal
from benchmarks.chaos.parts import Web, running
from benchmarks.chaos.safeguards import SAFEGUARDS, turn_off
from benchmarks.rig import Rig, rig, sql
from tests.e2e.harness import ROOT, eventually

#: With no progress for this long, whatever is unfinished is stuck. An outbox lease is 30 s.
STUCK_SECONDS = 60

#: A longer run would fill inboxes, which then drop their oldest notices.
MOST_FAULTS = 300


def play(bench: Rig, asked: argparse.Namespace) -> Journal:
    journal, crowd = Journal(), Crowd(asked.matches)
    if asked.without:
        turn_off(asked.without)
    with running(bench, asked.broker, asked.logs) as parts:
        webs = [part for part in parts.values() if isinstance(part, Web)]
        faults = plan(list(parts), count=asked.faults, blackout=asked.blackout, seed=asked.seed)
        for part in parts.values():
            eventually(part.is_at_work)
        with watching(webs, journal), crowd.playing([w.port for w in webs], journal, asked.seed):
            eventually(lambda: crowd.has_arrived and len(journal.moves) >= asked.matches)
            connection.close()  # It would not survive.
            for number, fault in enumerate(faults, 1):
                strike(fault, parts, journal)
                since, victims = journal.kills[-1] - journal.kills[0], ", ".join(fault.victims)
                print(
                    f"{number:>3} at {since:3.0f} s: {victims} for {fault.down:.1f} s", flush=True
                )
            eventually(parts["postgres"].is_at_work)
            let_things_end(crowd)
    return journal


def let_things_end(crowd: Crowd) -> None:
    crowd.leaving.set()
    progress, changed_at = None, time.monotonic()
    while time.monotonic() < changed_at + STUCK_SECONDS:
        has_left, waiting = crowd.has_left, sql("SELECT count(*) FROM outbox_message")
        if has_left and not waiting:
            return
        if (now := (sql("SELECT count(*) FROM matches_event"), waiting)) != progress:
            progress, changed_at = now, time.monotonic()
        time.sleep(0.5)


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="chaos", description=__doc__)
    parser.add_argument("--broker", choices=["pgmq", "redis"], default="pgmq")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--matches", type=int, default=100, help="the fewest going at once")
    parser.add_argument("--faults", type=int, default=50, help="kills of one part")
    parser.add_argument("--blackout", type=float, default=30, help="seconds with all parts dead")
    parser.add_argument("--without", choices=SAFEGUARDS, help="a safeguard to turn off")
    parser.add_argument("--logs", type=Path, default=ROOT / "build" / "chaos", help="a folder")
    asked = parser.parse_args()
    if not 1 <= asked.faults <= MOST_FAULTS:
        parser.error(f"--faults must be from 1 to {MOST_FAULTS}")
    return asked


def main() -> None:
    asked, began = arguments(), time.monotonic()
    with rig() as bench:
        from benchmarks.chaos.report import report

        has_passed = report(play(bench, asked), matches=asked.matches)
    print(
        f"{asked.broker}, seed {asked.seed}: {time.monotonic() - began:.0f} s. Logs: {asked.logs}"
    )
    sys.exit(not has_passed)


if __name__ == "__main__":
    main()
