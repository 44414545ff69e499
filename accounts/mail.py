"""Mailing a token. The outbox row holds neither it nor the address: the worker makes it."""

import logging
from smtplib import SMTPRecipientsRefused

from django.conf import settings
from django.core.mail import EmailMessage
from django.db import transaction
from django.template.loader import render_to_string

from accounts import limits, mailed_tokens
from accounts.locks import lock_if_active
from accounts.models import Purpose, User
from accounts.topics import MAIL_REQUESTED
from project.api.digests import digest
from project.api.problems import Problem
from project.api.rate_limits import refund, spend
from project.outbox.messages import Payload, publish
from project.outbox.retries import TryLaterError

logger = logging.getLogger(__name__)

SUBJECTS = {
    Purpose.VERIFY: "Confirm your e-mail address for Rummy",
    Purpose.RESET: "Choose a new password for Rummy",
}
FIRST_PERMANENT_SMTP_CODE = 500


def request_mail(user: User | None, purpose: Purpose) -> None:
    """Writes the same row for no user, so that the time taken doesn't tell who has an account."""
    publish(
        MAIL_REQUESTED,
        {
            "purpose": purpose.value,
            "user": str(user.id) if user else None,
            "address": _fingerprint(user.email_key if user else ""),
        },
    )


def send_requested(request: Payload) -> None:
    """Run twice, it sends two messages, and the first token to be used voids the other."""
    purpose = Purpose(request["purpose"])
    user = User.objects.filter(id=request["user"]).first()
    if user is None or _fingerprint(user.email_key) != request["address"]:
        return
    # By recipient, since anyone can give a stranger's address as their own.
    charge = limits.MAILS_BY_RECIPIENT, f"{purpose} {user.email_key}"
    try:
        spend(*charge)
    except Problem:
        return
    try:
        _send_token(user, purpose)
    except Exception:
        refund(*charge)
        raise


def _send_token(user: User, purpose: Purpose) -> None:
    if (secret := _issue_if_still_wanted(user, purpose)) is None:
        return
    try:
        _message(user, purpose, secret).send()
    except OSError as error:  # smtplib's errors are among these. Their text may quote the address.
        if not _is_refused_for_good(error):
            # The token stays: the server may have taken the message before it fell silent.
            raise TryLaterError(f"The mail server gave {type(error).__name__}.") from None
        mailed_tokens.withdraw(secret)
        logger.warning("The mail server refused the address of user %s.", user.id)


@transaction.atomic
def _issue_if_still_wanted(user: User, purpose: Purpose) -> str | None:
    # Locked, or a token for the old address could outlive the change that voids such tokens.
    locked = lock_if_active(user)
    if locked is None or locked.email_key != user.email_key:
        return None
    if purpose == Purpose.VERIFY and locked.email_verified:
        return None
    return mailed_tokens.issue(locked, purpose)


def _message(user: User, purpose: Purpose, secret: str) -> EmailMessage:
    context = {
        "username": user.username,
        "server": settings.PUBLIC_URL,
        "token": secret,
        "hours": int(mailed_tokens.LIFETIMES[purpose].total_seconds() // 3600),
    }
    return EmailMessage(
        subject=SUBJECTS[purpose],
        body=render_to_string(f"accounts/{purpose}.txt", context),
        to=[user.email],
        headers={"Auto-Submitted": "auto-generated"},
    )


def _is_refused_for_good(error: OSError) -> bool:
    return isinstance(error, SMTPRecipientsRefused) and all(
        code >= FIRST_PERMANENT_SMTP_CODE for code, _ in error.recipients.values()
    )


def _fingerprint(email_key: str) -> str:
    return digest("mail recipient", email_key).hex()
