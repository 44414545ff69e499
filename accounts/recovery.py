"""Proving an e-mail address, and getting back into an account through it."""

from django.contrib.auth.hashers import make_password
from django.db import transaction

from accounts import limits, mailed_tokens, names
from accounts.locks import lock_if_active
from accounts.mail import request_mail
from accounts.models import Purpose, User
from accounts.problems import NOTHING_TO_VERIFY
from accounts.tokens import issue_token, revoke_tokens
from project.api.problems import Problem
from project.api.rate_limits import counting_failures, spend


def request_verification(*, user: User) -> None:
    if not user.email or user.email_verified:
        raise Problem(NOTHING_TO_VERIFY, "This account has no unverified e-mail address.")
    spend(limits.VERIFICATION_REQUESTS, user.id)
    request_mail(user, Purpose.VERIFY)


def verify_email(*, token: str, address: str) -> None:
    user = _owner_of(token, Purpose.VERIFY, address)
    with transaction.atomic():
        user = _redeem(user, token, Purpose.VERIFY)
        user.save()


def request_reset(*, email: str, address: str) -> None:
    """Does the same work whether or not an account has this e-mail address."""
    key = names.email_key(email)
    spend(limits.RESETS_BY_ADDRESS, address)
    spend(limits.RESETS_BY_EMAIL, key)
    # A guest has no password, and must not come by one while registration is off.
    users = User.objects.filter(email_key=key, is_active=True, is_guest=False)
    request_mail(users.first(), Purpose.RESET)


def reset_password(
    *, token: str, password: str, address: str, device: str = ""
) -> tuple[User, str]:
    """Set the password, sign out every device, and sign this one in."""
    user = _owner_of(token, Purpose.RESET, address)
    hashed = make_password(password)
    with transaction.atomic():
        user = _redeem(user, token, Purpose.RESET)
        user.password = hashed
        user.save()
        revoke_tokens(user)
        return user, issue_token(user, device=device)


def _owner_of(token: str, purpose: Purpose, address: str) -> User:
    with counting_failures((limits.BAD_TOKENS, address)):
        return mailed_tokens.owner_of(token, purpose)


def _redeem(user: User, token: str, purpose: Purpose) -> User:
    """Use the token up. Whatever its purpose, it shows that its holder reads the address."""
    lock_if_active(user)
    # Again under the lock: another request may have used it, changed the address or closed up.
    user = mailed_tokens.owner_of(token, purpose)
    mailed_tokens.void(user, purpose, Purpose.VERIFY)
    user.email_verified = True
    return user
