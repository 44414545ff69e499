"""What moderators do to an account."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import IntegrityError

from accounts import mailed_tokens
from accounts.locks import lock_users
from accounts.models import Purpose, Role, User
from accounts.problems import USERNAME_TAKEN
from accounts.serializers import Username
from accounts.staff.access import check_role
from accounts.tokens import revoke_tokens
from games.moderation.acts import StaffReasonSerializer, acting, checked
from games.moderation.interests import check_may_judge
from games.moderation.looking import no_such_user
from games.moderation.suspension import USER_SUSPENDED
from project.api.problems import WRONG_STATUS, Problem
from project.outbox.messages import publish_and_deliver
from project.wakeups import wake


class StaffRenamingSerializer(StaffReasonSerializer):
    """A new name for a user."""

    username = Username()


def suspend_user(*, actor: User, user_id: UUID, reason: str) -> User:
    """Shut them out, and take them from leaderboards and queues. Matches in play run on."""
    with _changing(actor, "suspend_user", user_id, reason) as user:
        if not user.is_active:
            raise Problem(WRONG_STATUS, "This user is already suspended.")
        user.is_active = False
        user.save(update_fields=["is_active"])
        if user.is_guest:
            # The token is dead meanwhile, and is a guest's only way back once reinstated.
            wake(f"user:{user.id}")
        else:
            _sign_out(user)
        publish_and_deliver(USER_SUSPENDED, {"user": str(user.id)})
    return user


def reinstate_user(*, actor: User, user_id: UUID, reason: str) -> User:
    with _changing(actor, "reinstate_user", user_id, reason) as user:
        if user.is_active:
            raise Problem(WRONG_STATUS, "This user is not suspended.")
        user.is_active = True
        user.save(update_fields=["is_active"])
    return user


def rename_user(*, actor: User, user_id: UUID, username: str, reason: str) -> User:
    """They stay signed in, and sign in by the new name from now on."""
    with _changing(actor, "rename_user", user_id, reason) as user:
        renaming = checked(StaffRenamingSerializer, username=username, reason=reason)
        user.set_username(renaming["username"])
        try:
            user.save(update_fields=["username", "username_key"])
        except IntegrityError:
            raise Problem(USERNAME_TAKEN, "Someone already has this username.") from None
    return user


def sign_out_user(*, actor: User, user_id: UUID, reason: str) -> User:
    """End every token, stream, dashboard session and mailed link. A guest has no way back."""
    with _changing(actor, "sign_out_user", user_id, reason) as user:
        _sign_out(user)
    return user


def _sign_out(user: User) -> None:
    revoke_tokens(user)
    mailed_tokens.void(user, *Purpose)


@contextmanager
def _changing(actor: User, action: str, user_id: UUID, reason: str) -> Iterator[User]:
    with acting(actor, Role.MODERATOR, action, ("user", user_id), reason):
        # The actor too, or two admins could suspend each other and leave nobody.
        locked = lock_users([actor.id, user_id])
        actor, user = locked[actor.id], locked.get(user_id)
        check_role(actor, Role.MODERATOR)
        if user is None:
            raise no_such_user()
        check_may_judge(actor, user)
        if user.closed_at:
            raise Problem(WRONG_STATUS, "This account is closed.")
        yield user
