"""Writes answers as JSON, several times faster than the REST framework's own renderer."""

from collections.abc import Mapping
from typing import Any

import msgspec
from rest_framework.renderers import JSONRenderer
from rest_framework.utils.encoders import JSONEncoder


def _plain(value: object) -> object:
    return str(value) if isinstance(value, str) else JSONEncoder().default(value)


encode = msgspec.json.Encoder(enc_hook=_plain).encode


class Renderer(JSONRenderer):
    def render(
        self,
        data: Any,
        accepted_media_type: str | None = None,
        renderer_context: Mapping[str, Any] | None = None,
    ) -> bytes:
        return b"" if data is None else encode(data)
