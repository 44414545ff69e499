"""Signing devices in and out. A password is checked before the user is locked, as that is slow."""

from uuid import UUID

from django.contrib.auth.hashers import check_password, make_password
from django.db import transaction
from django.db.models import Q

from accounts import limits
from accounts.locks import lock_if_active, lock_user
from accounts.models import Token, User
from accounts.problems import (
    BAD_CREDENTIALS,
)
from accounts.tokens import issue_token, revoke_tokens
from project.api.problems import NOT_FOUND, UNAUTHENTICATED, Problem


def sign_in(*, login: str, password: str, address: str, device: str = "") -> tuple[User, str]:
    """The user with this username or e-mail address, and a new token."""
    with limits.sign_in_attempt(login=login, address=address):
        user = user_with(login, password)
    with transaction.atomic():
        user = lock_signing_in(user)
        return user, issue_token(user, device=device)


def user_with(login: str, password: str) -> User:
    try:
        user = User.objects.get_by_natural_key(login)
    except User.DoesNotExist:
        make_password(password)  # Take as long as a wrong password does.
        raise bad_credentials() from None
    if not (check_password(password, user.password) and user.is_active):
        raise bad_credentials()
    return user


def lock_signing_in(user: User) -> User:
    """Or a token could outlive the password change that was meant to end it."""
    locked = lock_if_active(user)
    if locked is None or locked.password != user.password:
        raise bad_credentials()
    return locked


def bad_credentials() -> Problem:
    return Problem(BAD_CREDENTIALS, "The name or the password is wrong.")


def sign_out(*, token: Token) -> None:
    revoke_tokens(token.user, Q(id=token.id))


def sign_out_device(*, user: User, token_id: UUID) -> None:
    if not revoke_tokens(user, Q(id=token_id)):
        raise Problem(NOT_FOUND, "None of your devices has this id.")


@transaction.atomic
def sign_out_others(*, token: Token) -> None:
    user = lock_user(token.user)
    # Again under the lock, or a device that was just signed out could sign out the one that did it.
    if not user.tokens.filter(id=token.id).exists():
        raise Problem(UNAUTHENTICATED, "This token has been revoked.")
    revoke_tokens(user, ~Q(id=token.id))
