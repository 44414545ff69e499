"""An installation that has an admin keeps one."""

from uuid import UUID

from django.db.models import Q, QuerySet

from accounts.models import Role, User
from accounts.problems import LAST_ADMIN
from project.api.problems import Problem

_IS_ADMIN = Q(role=Role.ADMIN, is_active=True)


def admins() -> QuerySet[User]:
    return User.objects.filter(_IS_ADMIN)


def lock_with_admins(*ids: UUID) -> dict[UUID, User]:
    """These users and every admin, so that two can't each step down trusting in the other."""
    users = User.objects.filter(_IS_ADMIN | Q(id__in=ids)).order_by("id")
    return {user.id: user for user in users.select_for_update(no_key=True)}


def check_dispensable(user: User, locked: dict[UUID, User]) -> None:
    """Before `user` stops being an admin. `locked` is from `lock_with_admins`."""
    if [each.id for each in locked.values() if each.has_role(Role.ADMIN)] == [user.id]:
        raise Problem(LAST_ADMIN, "This is the only admin. Make another first.")
