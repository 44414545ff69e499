"""Making, changing and closing accounts, and signing in and out.

Passwords are hashed and checked before the user is locked, since that is slow. Under the lock,
an action then makes sure that the password it checked is still the user's.
"""

from uuid import UUID

from django.conf import settings
from django.contrib.auth.hashers import check_password, make_password
from django.db import IntegrityError, transaction
from django.db.models import Q
from django.utils import timezone
from django_otp.plugins.otp_totp.models import TOTPDevice
from psycopg.errors import UniqueViolation

from accounts import limits, mailed_tokens, names
from accounts.locks import lock_if_active
from accounts.mail import request_mail
from accounts.models import Purpose, Token, User
from accounts.problems import (
    BAD_CREDENTIALS,
    EMAIL_TAKEN,
    GUESTS_DISABLED,
    REGISTRATION_DISABLED,
    USERNAME_TAKEN,
)
from accounts.staff.admins import check_dispensable, lock_with_admins
from accounts.tokens import issue_token, revoke_tokens
from accounts.topics import ACCOUNT_CLOSED
from project.api.problems import FORBIDDEN, NOT_FOUND, UNAUTHENTICATED, Problem, invalid
from project.api.rate_limits import counting_failures, spend
from project.outbox.messages import publish


def lock_user(user: User) -> User:
    """The user afresh, locked until the transaction ends so that the account can't close."""
    locked = lock_if_active(user)
    if locked is None:
        raise Problem(UNAUTHENTICATED, "This account is no longer active.")
    return locked


def sign_up(*, username: str, password: str, email: str = "", device: str = "") -> tuple[User, str]:
    """A full account, and its first token."""
    _check_registration()
    user = User(password=make_password(password))
    user.set_username(username)
    user.set_email(email)
    return _register(user, device)


def sign_up_guest() -> tuple[User, str]:
    """An account that only its token can reach, and that token."""
    if not settings.GUESTS:
        raise Problem(GUESTS_DISABLED, "This server takes no new guests.")
    user = User(is_guest=True, password=make_password(None))
    user.set_username(names.guest_name())
    return _register(user)


def sign_in(*, login: str, password: str, address: str, device: str = "") -> tuple[User, str]:
    """The user with this username or e-mail address, and a new token."""
    with limits.sign_in_attempt(login=login, address=address):
        user = user_with(login, password)
    with transaction.atomic():
        user = lock_signing_in(user)
        return user, issue_token(user, device=device)


def lock_signing_in(user: User) -> User:
    """Or a token could outlive the password change that was meant to end it."""
    locked = lock_if_active(user)
    if locked is None or locked.password != user.password:
        raise bad_credentials()
    return locked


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


def update_account(
    *,
    token: Token,
    username: str | None = None,
    email: str | None = None,
    password: str | None = None,
    current_password: str | None = None,
) -> User:
    """Change what is not None. A new password signs out every device but that of `token`."""
    user = token.user
    if user.is_guest and password is not None:
        _check_upgrade(username)
    email = None if email == user.email else email
    is_sensitive = password is not None or email is not None
    if is_sensitive or current_password is not None:
        _confirm_password(user, current_password)
    if is_sensitive:
        spend(limits.CREDENTIAL_CHANGES, user.id)
    hashed = None if password is None else make_password(password)
    with transaction.atomic():
        user = _lock_confirmed(user) if is_sensitive else lock_user(user)
        if username is not None:
            user.set_username(username)
        if email is not None:
            _change_email(user, email)
        if hashed is not None:
            user.password, user.is_guest = hashed, False
            revoke_tokens(user, ~Q(id=token.id))
            mailed_tokens.void(user, Purpose.RESET)
        save_user(user)
    return user


def close_account(*, user: User, current_password: str | None = None) -> None:
    _confirm_password(user, current_password)
    with transaction.atomic():
        check_dispensable(user, lock_with_admins(user.id))
        anonymise(_lock_confirmed(user))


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
    publish(ACCOUNT_CLOSED, {"user": str(user.id)}, at_once=True)


def _check_registration() -> None:
    if not settings.REGISTRATION:
        raise Problem(REGISTRATION_DISABLED, "This server takes no new full accounts.")


def _check_upgrade(username: str | None) -> None:
    _check_registration()  # Or becoming a guest first would be a way round the switch.
    if username is None:
        raise invalid(
            {"username": "A guest chooses a username with the password."}, code="required"
        )


def _change_email(user: User, email: str) -> None:
    is_another = names.email_key(email) != user.email_key
    user.set_email(email)
    if is_another:
        mailed_tokens.void(user, *Purpose)
        if email:
            request_mail(user, Purpose.VERIFY)


@transaction.atomic
def _register(user: User, device: str = "") -> tuple[User, str]:
    save_user(user)
    if user.email:
        request_mail(user, Purpose.VERIFY)
    return user, issue_token(user, device=device)


def save_user(user: User) -> None:
    """The unique indexes judge whether a name is free: a check beforehand would race."""
    try:
        user.save()
    except IntegrityError as error:
        if not isinstance(error.__cause__, UniqueViolation):
            raise
        if error.__cause__.diag.constraint_name == "user_email_unique":
            raise Problem(EMAIL_TAKEN, "Another account has this e-mail address.") from None
        raise Problem(USERNAME_TAKEN, "Someone already has this username.") from None


def user_with(login: str, password: str) -> User:
    try:
        user = User.objects.get_by_natural_key(login)
    except User.DoesNotExist:
        make_password(password)  # Take as long as a wrong password does.
        raise bad_credentials() from None
    if not (check_password(password, user.password) and user.is_active):
        raise bad_credentials()
    return user


def bad_credentials() -> Problem:
    return Problem(BAD_CREDENTIALS, "The name or the password is wrong.")


def _confirm_password(user: User, password: str | None) -> None:
    if user.is_guest:
        return
    if password is None:
        raise invalid({"current_password": "This change needs your password."}, code="required")
    with counting_failures((limits.WRONG_CURRENT_PASSWORDS, user.id)):
        if not check_password(password, user.password):
            raise Problem(FORBIDDEN, "The current password is wrong.")


def _lock_confirmed(user: User) -> User:
    locked = lock_user(user)
    if locked.password != user.password:
        raise Problem(FORBIDDEN, "The password has just been changed.")
    return locked
