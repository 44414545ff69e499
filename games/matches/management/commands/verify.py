import sys
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.rummy.record import BadRecordError, parse_record, verify


class Command(BaseCommand):
    help = "Replay a match's record, and name the first thing that differs. Needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="a record as JSON, or - for standard input")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            record = parse_record(_read(file))
            verify(record)
        except BadRecordError as error:
            raise CommandError(error) from None
        places = "none, as it was aborted" if record.places is None else list(record.places)
        self.stdout.write(
            f"The record verifies. Moves: {len(record.moves)}. Rounds: {len(record.rounds)}. "
            f"Scores: {list(record.scores)}. Places: {places}."
        )


def _read(file: str) -> bytes:
    try:
        return sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()
    except OSError as error:
        raise CommandError(f"Can't read {file}: {error.strerror}.") from None
