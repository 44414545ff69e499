"""Writing and reading the audit log."""

from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from project.audit.models import AuditEntry, Capacity

__all__ = ["Capacity", "entries_on", "record"]


def record(
    *,
    actor_id: UUID | None,
    capacity: Capacity,
    action: str,
    subject_kind: str,
    subject_id: object = "",
    reason: str,
    details: dict[str, Any] | None = None,
) -> AuditEntry:
    """Call in the action's own transaction, so that neither is stored without the other."""
    return AuditEntry.objects.create(
        actor_id=actor_id,
        capacity=capacity,
        action=action,
        subject_kind=subject_kind,
        subject_id=str(subject_id),
        reason=reason,
        details=details or {},
    )


def entries_on(subject_kind: str, subject_id: object) -> QuerySet[AuditEntry]:
    return AuditEntry.objects.filter(subject_kind=subject_kind, subject_id=str(subject_id))
