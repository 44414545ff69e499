"""Closing an account, which anonymises it."""

from django.db import transaction
from django.utils import timezone
from django_otp.plugins.otp_totp.models import TOTPDevice

from accounts import mailed_tokens
from accounts.confirming import confirm_password, lock_confirmed
from accounts.models import Purpose, User
from accounts.staff.admins import check_dispensable, lock_with_admins
from accounts.tokens import revoke_tokens
from accounts.topics import ACCOUNT_CLOSED
from project.outbox.messages import publish_and_deliver


def close_account(*, user: User, current_password: str | None = None) -> None:
    confirm_password(user, current_password)
    with transaction.atomic():
        check_dispensable(user, lock_with_admins(user.id))
        anonymise(lock_confirmed(user))


def anonymise(user: User) -> None:
    """Close a locked user's account: free their name and address, and revoke their tokens."""
    user.set_username(f"closed {user.id.hex}")  # No one can have chosen a name with a space.
    user.set_email("")
    user.set_unusable_password()
    user.is_active, user.role, user.may_reveal = False, "", False
    user.closed_at, user.last_login = timezone.now(), None
    user.save()
    revoke_tokens(user)
    mailed_tokens.void(user, *Purpose)
    TOTPDevice.objects.filter(user=user).delete()
    publish_and_deliver(ACCOUNT_CLOSED, {"user": str(user.id)})
