"""Web Push: delivery by RFC 8030, encryption by RFC 8291, and our signature by RFC 8292."""

import json
import time
from functools import lru_cache

from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils.http import urlsafe_base64_encode
from py_vapid import Vapid  # type: ignore[import-untyped]

from games.notifications.channels.push import DeviceGoneError, Push, RejectedError
from games.notifications.models import Device, VapidKey
from project.outgoing.guard import target_of
from project.outgoing.sender import post

#: Half of the most that RFC 8292 allows, which leaves room for a clock that is off.
SIGNATURE_SECONDS = 12 * 3600


def public_key() -> str:
    """What a browser takes as `applicationServerKey`."""
    key = Vapid.from_pem(_pem()).public_key
    return urlsafe_base64_encode(key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))


def send(device: Device, push: Push) -> None:
    # Here, since it loads two HTTP clients, and every process but one has no use for it.
    from pywebpush import WebPusher  # type: ignore[import-untyped]

    content = {"title": push.title, "body": push.body, "tag": push.tag, **push.data}
    pusher = WebPusher({"endpoint": device.address, "keys": device.keys})
    body = pusher.encode(json.dumps(content, ensure_ascii=False).encode())["body"]
    headers = {
        "Content-Type": "application/octet-stream",
        "Content-Encoding": "aes128gcm",
        "TTL": str(push.keep_seconds),
        "Topic": push.tag,
        "Urgency": "high" if push.is_urgent else "normal",
        "Authorization": _authorization(device.address),
    }
    answer = post(device.address, body, headers)
    if answer.status in {404, 410}:
        raise DeviceGoneError
    if not answer.is_success:
        raise RejectedError(answer.status)


def _authorization(endpoint: str) -> str:
    subject, hour = settings.VAPID_SUBJECT or settings.PUBLIC_URL, int(time.time()) // 3600
    return _signature(_pem(), target_of(endpoint).origin, subject, hour * 3600 + SIGNATURE_SECONDS)


@lru_cache(maxsize=32)
def _signature(pem: bytes, origin: str, subject: str, expiry: int) -> str:
    """Reused for an hour, since Apple asks not to be sent a new one more often."""
    vapid = Vapid.from_pem(pem)
    vapid.conf["no-strict"] = True  # Its own check refuses a subject with a port or a path.
    return str(vapid.sign({"aud": origin, "exp": expiry, "sub": subject})["Authorization"])


def _pem() -> bytes:
    key = VapidKey.objects.first()
    if key is None:
        # Of two processes that both find no key, the second gets the first one's.
        key, _ = VapidKey.objects.get_or_create(id=1, defaults={"pem": _new_pem()})
    return key.pem.encode()


def _new_pem() -> str:
    vapid = Vapid()
    vapid.generate_keys()
    return str(vapid.private_pem().decode())
