"""The OpenAPI document, and the page to try it on."""

from functools import cache
from threading import Lock
from typing import Any

from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularSwaggerView
from rest_framework.request import Request
from rest_framework.response import Response

from project.api.views import OpenEndpoint, with_etag

# The generator keeps its state on objects that threads share.
_generating = Lock()


@cache
def _document() -> Any:
    return SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]


@extend_schema(exclude=True)
class Document(OpenEndpoint):
    def get(self, request: Request) -> Response:
        with _generating:
            document = _document()
        return with_etag(request, document)


class TryIt(SpectacularSwaggerView):
    http_method_names = ["get", "head"]
    url_name = "schema"
