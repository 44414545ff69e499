"""The shapes of the requests and answers about staff."""

from drf_spectacular.utils import OpenApiExample, extend_schema_serializer
from rest_framework import serializers

from accounts.models import Role, User
from project.api.fields import Boolean, Choice, OpenEnum, StrictSerializer, Text
from project.audit.models import REASON_LENGTH

MAX_CODE_LENGTH = 10


def _example(**value: object) -> list[OpenApiExample]:
    return [OpenApiExample("Example", value)]


@extend_schema_serializer(examples=_example(code="287082"))
class SecondFactorCodeSerializer(StrictSerializer):
    code = Text(max_length=MAX_CODE_LENGTH, help_text="The six digits that the app shows.")


@extend_schema_serializer(examples=_example(reason="Lost the phone; confirmed by a call."))
class SecondFactorResetSerializer(StrictSerializer):
    reason = Text(max_length=REASON_LENGTH, trim_whitespace=True, help_text="For the audit log.")


@extend_schema_serializer(examples=_example(role="moderator", reason="Handles reports."))
class RoleChangeSerializer(StrictSerializer):
    role = Choice(Role.values, allow_null=True, help_text="Null makes the user a player again.")
    may_reveal = Boolean(default=False, help_text="Whether they may reveal live hands.")
    reason = Text(max_length=REASON_LENGTH, trim_whitespace=True, help_text="For the audit log.")


@extend_schema_serializer(
    examples=_example(
        id="7b0c6f0e-52a1-4c0b-9d55-3f1e8a6c2d94",
        username="asha",
        role="moderator",
        may_reveal=False,
        has_second_factor=True,
        is_active=True,
    )
)
class StaffMemberSerializer(serializers.Serializer[User]):
    """A user who has a role."""

    id = serializers.CharField()
    username = serializers.CharField()
    role = OpenEnum(Role.values)
    may_reveal = serializers.BooleanField()
    has_second_factor = serializers.BooleanField()
    is_active = serializers.BooleanField(help_text="False while suspended.")
