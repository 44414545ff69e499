"""Importing a spreadsheet's people as entries: all of them, or none."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from django.db import transaction

from accounts.models import User
from games.tournaments import access, claims, entries
from games.tournaments.import_checks import Fault, bad_cells, duplicates
from games.tournaments.models import Claim, Tournament
from games.tournaments.sheets.people import Person, Roster, read_roster
from games.tournaments.sheets.rows import TooLarge, Unreadable
from project.api.errors import RETRY_SECONDS
from project.api.problems import (
    TOO_LARGE,
    UNAVAILABLE,
    WHOLE_BODY,
    Problem,
    invalid,
    invalid_fields,
)
from project.api.rate_limits import Limit

IMPORTS = Limit("imports", 120, timedelta(hours=1))
WAIT_SECONDS = 1

# A few KB of workbook can cost seconds and over 100 MB, so a process reads one file at a time.
_reader = threading.Lock()


@dataclass(frozen=True)
class Upload:
    """A file that has been read, and its cells judged, before any lock is taken."""

    roster: Roster
    faults: list[Fault]

    @property
    def sound_people(self) -> list[Person]:
        bad_rows = {fault.row for fault in self.faults}
        return [person for person in self.roster.people if person.row not in bad_rows]


def read_upload(data: bytes, *, sheet: str | None) -> Upload:
    try:
        with _turn_to_read():
            roster = read_roster(data, sheet=sheet)
    except TooLarge as refusal:
        raise Problem(TOO_LARGE, refusal.message) from None
    except Unreadable as refusal:
        raise invalid({WHOLE_BODY: refusal.message}, code=refusal.code) from None
    return Upload(roster, list(bad_cells(roster.people)))


@contextmanager
def _turn_to_read() -> Iterator[None]:
    if not _reader.acquire(timeout=WAIT_SECONDS):
        detail = "Another spreadsheet is being read. Send this one again shortly."
        raise Problem(UNAVAILABLE, detail, retry_after=RETRY_SECONDS)
    try:
        yield
    finally:
        _reader.release()


def check(tournament: Tournament, upload: Upload) -> None:
    """Refuse as the import would. This is all that a dry run does."""
    repeated = duplicates(upload.sound_people, tournament.entries.select_related("user"))
    if faults := sorted([*upload.faults, *repeated], key=lambda fault: fault.row):
        raise invalid_fields(
            {
                f"rows.{fault.row}.{fault.field}": [{"code": fault.code, "message": fault.message}]
                for fault in faults
            }
        )
    entries.check_room(tournament, len(upload.roster.people))


@transaction.atomic
def import_people(*, tournament_id: UUID, host: User, upload: Upload) -> list[Claim]:
    """A claim for each person, in order."""
    tournament = access.lock_hosted(tournament_id, host)
    check(tournament, upload)  # Under the lock, so that a file sent twice at once is taken once.
    people = [(person.name, person.email) for person in upload.roster.people]
    return claims.issue(entries.add_entries(tournament, people))
