"""E-mail in plain text, with the one-click unsubscribe of RFC 8058."""

import logging
from smtplib import SMTPRecipientsRefused
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMessage

from games.notifications.models import Notification
from games.notifications.preferences import unsubscribe_code
from games.notifications.wording import link_of, words_of
from project.outbox.retries import TryLaterError

logger = logging.getLogger(__name__)

_TEXT = """\
{body}

{link}

To stop these e-mails: {site}/#/unsubscribe/{code}
"""


def send(notification: Notification) -> None:
    try:
        _message(notification).send()
    except SMTPRecipientsRefused as error:
        if any(status < 500 for status, _ in error.recipients.values()):
            raise TryLaterError("The mail server put the recipient off.") from None
        logger.warning("Dropped the e-mail of notification %s: no such mailbox.", notification.id)
    except OSError as error:  # Includes smtplib's errors, whose text may quote an address.
        raise TryLaterError(f"The mail server failed: {type(error).__name__}.") from None


def _message(notification: Notification) -> EmailMessage:
    words, site = words_of(notification), settings.PUBLIC_URL
    code = unsubscribe_code(notification.user_id)
    return EmailMessage(
        subject=words.title,
        body=_TEXT.format(body=words.body, link=link_of(notification), site=site, code=code),
        to=[notification.user.email],
        headers={
            # The same at each attempt, so that a mailbox can recognise a double.
            "Message-ID": f"<{notification.id}@{urlsplit(site).hostname}>",
            "Auto-Submitted": "auto-generated",
            "List-Unsubscribe": f"<{site}/api/v1/unsubscribe/{code}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        },
    )
