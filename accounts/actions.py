"""Making and changing accounts. A password is hashed before the user is locked: that is slow."""

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.db.models import Q
from psycopg.errors import UniqueViolation

from accounts import limits, mailed_tokens, names
from accounts.confirming import confirm_password, lock_confirmed
from accounts.locks import lock_user
from accounts.mail import request_mail
from accounts.models import Purpose, Token, User
from accounts.problems import (
    EMAIL_TAKEN,
    GUESTS_DISABLED,
    REGISTRATION_DISABLED,
    USERNAME_TAKEN,
)
from accounts.tokens import issue_token, revoke_tokens
from project.api.problems import Problem, invalid
from project.api.rate_limits import spend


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
        confirm_password(user, current_password)
    if is_sensitive:
        spend(limits.CREDENTIAL_CHANGES, user.id)
    hashed = None if password is None else make_password(password)
    with transaction.atomic():
        user = lock_confirmed(user) if is_sensitive else lock_user(user)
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
