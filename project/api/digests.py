"""What a table may hold of a value that it must not reveal: a keyed digest, or a sealed copy."""

import hmac
import os
from functools import cache

from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from django.conf import settings

NONCE_BYTES = 16


def digest(purpose: str, value: str | bytes) -> bytes:
    """32 bytes that depend on the secret key. Each purpose has a key of its own."""
    message = value.encode() if isinstance(value, str) else value
    keyed = _keyed(purpose, str(settings.SECRET_KEY)).copy()  # Quicker than starting anew.
    keyed.update(message)
    return keyed.digest()


def seal(purpose: str, value: bytes) -> bytes:
    nonce = os.urandom(NONCE_BYTES)
    return nonce + _cipher(purpose, nonce).encrypt(nonce, value, None)


def unseal(purpose: str, sealed: bytes) -> bytes:
    """Raises InvalidTag if it was sealed under another secret key."""
    nonce = sealed[:NONCE_BYTES]
    return _cipher(purpose, nonce).decrypt(nonce, sealed[NONCE_BYTES:], None)


def _cipher(purpose: str, nonce: bytes) -> AESGCM:
    # A key for each value, since one GCM key is safe for only 2**32 random nonces.
    return AESGCM(digest(f"sealing {purpose}", nonce))


@cache
def _keyed(purpose: str, secret: str) -> hmac.HMAC:
    return hmac.new(hmac.digest(secret.encode(), purpose.encode(), "sha256"), digestmod="sha256")
