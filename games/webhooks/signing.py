"""Secrets and signatures, as in the Standard Webhooks specification."""

import secrets
from base64 import b64encode
from datetime import datetime

import standardwebhooks
from cryptography.exceptions import InvalidTag

from games.webhooks.models import Delivery
from project.api import digests

_PURPOSE = "webhook secrets"


class SecretLostError(Exception):
    """The secret was sealed under another SECRET_KEY."""


def new_secret() -> str:
    return f"whsec_{b64encode(secrets.token_bytes(32)).decode()}"


def seal(secret: str) -> bytes:
    """Encrypted rather than hashed, since signing needs it back."""
    return digests.seal(_PURPOSE, secret.encode())


def signed_headers(delivery: Delivery, at: datetime) -> dict[str, str]:
    signer = standardwebhooks.Webhook(_unseal(bytes(delivery.webhook.sealed_secret)))
    return {
        "Content-Type": "application/json",
        "webhook-id": str(delivery.id),
        "webhook-timestamp": str(int(at.timestamp())),
        "webhook-signature": signer.sign(str(delivery.id), at, delivery.body),
    }


def _unseal(sealed: bytes) -> str:
    try:
        return digests.unseal(_PURPOSE, sealed).decode()
    except InvalidTag:
        raise SecretLostError from None
