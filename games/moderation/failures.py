"""Rows on which a worker has failed, and which rest until their next try."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.db.models.functions import Now

from accounts.models import Role, User
from accounts.staff.access import check_role
from games.coaching.models import Review
from games.matches.models import Match
from games.moderation.acts import acting
from games.tournaments.models import Tournament
from project.api.problems import NOT_FOUND, Problem
from project.outbox.models import Message


class Kind(StrEnum):
    MESSAGE = "message"
    MATCH = "match"
    TOURNAMENT = "tournament"
    REVIEW = "review"


@dataclass(frozen=True)
class Failure:
    """All that staff see of a row. A payload or a state may be private, so neither is here."""

    kind: Kind
    id: str
    summary: str
    failures: int
    retry_at: datetime | None
    match: str | None = None
    error: str | None = None  # The class of the exception, where the row keeps it.


# Asking for `due_at` lets a partial index find the rows.
FAILED: dict[Kind, QuerySet[Any]] = {
    Kind.MESSAGE: Message.objects.exclude(last_error=""),
    Kind.MATCH: Match.objects.filter(failures__gt=0).defer("state", "seed"),
    Kind.TOURNAMENT: Tournament.objects.filter(due_at__isnull=False, failures__gt=0),
    Kind.REVIEW: Review.objects.filter(due_at__isnull=False, failures__gt=0).defer("state"),
}


def failed_rows(*, actor: User, kind: Kind) -> QuerySet[Any]:
    """By id. Show each only through `describe`."""
    check_role(actor, Role.VIEWER)
    return FAILED[kind].order_by("id")


def describe(row: Message | Match | Tournament | Review) -> Failure:
    id = str(row.id)
    match row:
        case Message():
            match_id = row.payload.get("match") if isinstance(row.payload, dict) else None
            about = match_id if isinstance(match_id, str) else None
            return Failure(
                Kind.MESSAGE, id, str(row), row.attempts, row.due_at, about, row.last_error
            )
        case Match():
            summary = f"{row.variant}, {row.status}"
            return Failure(Kind.MATCH, id, summary, row.failures, row.retry_at, id)
        case Tournament():
            return Failure(Kind.TOURNAMENT, id, row.name, row.failures, row.due_at)
        case Review():
            return Failure(Kind.REVIEW, id, str(row), row.failures, row.due_at, str(row.match_id))


def retry(*, actor: User, kind: Kind, row_id: str, reason: str) -> None:
    """End its rest, so that the next sweep takes it. Its count stands until it succeeds."""
    with acting(actor, Role.ADMIN, "retry", (kind, row_id), reason):
        try:
            row = FAILED[kind].filter(id=row_id)
        except (ValueError, ValidationError):  # No id of this kind looks like that.
            row = FAILED[kind].none()
        if not row.update(**{"retry_at" if kind == Kind.MATCH else "due_at": Now()}):
            raise Problem(NOT_FOUND, "No such row is failing. It may have succeeded since.")
