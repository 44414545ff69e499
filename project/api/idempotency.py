"""`Idempotency-Key`: a repeated request gets its first successful answer and changes nothing."""

import json
from collections.abc import Callable
from datetime import timedelta

from django.db import transaction
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.status import is_success

from project.api.digests import digest, seal, unseal
from project.api.errors import as_refusal
from project.api.parsing import parse_object
from project.api.problems import IDEMPOTENCY_KEY_REUSED, Problem, invalid
from project.api.rendering import encode
from project.postgres.pipeline import Row
from project.postgres.statements import run_together, write

HEADER = "Idempotency-Key"
REPLAYED_HEADER = "Idempotent-Replayed"
MAX_KEY_LENGTH = 255
LIFETIME = timedelta(hours=24)

_META_KEY = "HTTP_IDEMPOTENCY_KEY"
_PURPOSE = "stored answers"

_LOCK = "SELECT pg_advisory_xact_lock(%s::bigint)"
_FIND = "SELECT request, answer FROM api_idempotencyrecord WHERE key = %s AND expires_at > now()"

# An expired record of the same key may still be waiting for the purge.
_STORE = """
    INSERT INTO api_idempotencyrecord (key, request, answer, expires_at)
    VALUES (%s, %s, %s, now() + %s::interval)
    ON CONFLICT (key) DO UPDATE SET
        request = excluded.request, answer = excluded.answer, expires_at = excluded.expires_at
"""


def has_key(request: Request) -> bool:
    return _META_KEY in request.META


def answer_once(request: Request, handle: Callable[[], Response]) -> Response:
    """Run `handle` and store its answer in one commit, unless the key already has an answer."""
    key, fingerprint = _key(request), _fingerprint(request)
    with transaction.atomic():
        for first_request, answer in _lock_and_find(key):
            if first_request != fingerprint:
                detail = "This key was already used for another request."
                raise Problem(IDEMPOTENCY_KEY_REUSED, detail)
            return _replay(answer)
        try:
            response = handle()
        except Exception as error:
            # A refusal leaves this block quietly. Actions undo their own work, and what the
            # request would commit without a key (a counted attempt) must commit with one too.
            if (refusal := as_refusal(error)) is None:
                raise
        else:
            if is_success(response.status_code):
                _store(key, fingerprint, response)
            return response
    raise refusal


def _key(request: Request) -> bytes:
    key = request.META[_META_KEY]
    if not 1 <= len(key) <= MAX_KEY_LENGTH:
        raise invalid({HEADER: f"Must be 1 to {MAX_KEY_LENGTH} characters."})
    return digest("idempotency key", f"{request.user.pk}:{key}")


def _fingerprint(request: Request) -> bytes:
    return digest("request", request.get_full_path().encode() + b"\n" + _canonical(request.body))


def _canonical(body: bytes) -> bytes:
    """A client that builds its retry afresh may order or space the fields differently."""
    try:
        return json.dumps(parse_object(body or b"{}"), sort_keys=True).encode()
    except Problem:
        return body


def _lock_and_find(key: bytes) -> list[Row]:
    # Two copies may arrive before either has a row to lock. The second waits here for the
    # first one's commit, and then finds its record.
    number = int.from_bytes(key[:8], "big", signed=True)
    return run_together((_LOCK, [number]), (_FIND, [key]))[1]


def _store(key: bytes, fingerprint: bytes, response: Response) -> None:
    headers = {name: value for name, value in response.items() if name != "Content-Type"}
    answer = {"status": response.status_code, "headers": headers, "data": response.data}
    write(_STORE, [key, fingerprint, seal(_PURPOSE, encode(answer)), LIFETIME])


def _replay(stored: bytes) -> Response:
    answer = json.loads(unseal(_PURPOSE, stored))
    headers = {**answer["headers"], REPLAYED_HEADER: "true"}
    return Response(answer["data"], status=answer["status"], headers=headers)
