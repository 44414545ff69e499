"""Stand-ins for a token, for a browser's `EventSource`, which can't send a header."""

from datetime import timedelta
from typing import Any

from django.core import signing
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from accounts.models import Token, User

LIFETIME = timedelta(minutes=1)


def issue_ticket(token: Token) -> str:
    """Signed and not stored. It names the token's row, so it dies with the token."""
    return _signer().sign(token.id.hex)


class Ticket(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, Token] | None:
        if "ticket" not in request.query_params:
            return None
        token = _token_of(request.query_params["ticket"])
        if token is None:
            raise AuthenticationFailed("This ticket is wrong or has expired. Ask for another.")
        return token.user, token


class TicketScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = Ticket
    name = "ticket"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "apiKey", "in": "query", "name": "ticket"}


def _token_of(ticket: str) -> Token | None:
    try:
        token_id = _signer().unsign(ticket, max_age=LIFETIME)
    except signing.BadSignature:
        return None
    return Token.objects.select_related("user").filter(id=token_id, user__is_active=True).first()


def _signer() -> signing.TimestampSigner:
    return signing.TimestampSigner(salt="games.streams.tickets", sep=".")
