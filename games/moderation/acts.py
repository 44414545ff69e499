"""What every staff action shares: the check of the role, the reason, and the audit entry."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from rest_framework.exceptions import ValidationError

from accounts.models import Role, User
from accounts.staff.access import check_role
from project.api.errors import as_refusal
from project.api.fields import StrictSerializer, Text, validated
from project.audit import log
from project.audit.models import REASON_LENGTH

Details = dict[str, Any]


class StaffReasonSerializer(StrictSerializer):
    """Why staff do this."""

    reason = Text(max_length=REASON_LENGTH, trim_whitespace=True, help_text="For the audit log.")


def checked(serializer: type[StrictSerializer], **fields: object) -> dict[str, Any]:
    """Refuses with a `Problem`, since pages call actions too."""
    try:
        return validated(serializer(data=fields))
    except ValidationError as error:
        raise as_refusal(error) or error from None


@contextmanager
def acting(
    actor: User, least: Role, action: str, subject: tuple[str, object], reason: str
) -> Iterator[Details]:
    """Commit the block with its audit entry, to whose details it may add ids and numbers."""
    check_role(actor, least)
    reason = checked(StaffReasonSerializer, reason=reason)["reason"]
    details: Details = {}
    with transaction.atomic():
        yield details
        log.record(
            actor_id=actor.id,
            capacity=log.Capacity.STAFF,
            action=action,
            subject_kind=subject[0],
            subject_id=subject[1],
            reason=reason,
            details=details,
        )
