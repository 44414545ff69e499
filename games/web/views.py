"""The two files of the web client that must be served from the root."""

import hashlib
import json
from functools import cache
from pathlib import Path

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.views.decorators.http import require_safe

# A form with method="dialog" goes nowhere, so `form-action` does not stop it.
POLICY = (
    "default-src 'self'; base-uri 'none'; object-src 'none'; "
    "form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = {"Content-Security-Policy": POLICY, "Cache-Control": "no-cache"}
_FOLDER = Path(__file__).parent
_BLANK_SHELL = '{ version: "", paths: [""] }'


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return HttpResponse(render_to_string("web/home.html"), headers=_HEADERS)


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """A worker controls only the addresses beneath its own."""
    return HttpResponse(_worker_script(), content_type="text/javascript", headers=_HEADERS)


@cache
def _worker_script() -> str:
    root = _FOLDER / "static"
    files = sorted(file for file in root.rglob("[!.]*") if file.is_file())
    content = b"".join(map(Path.read_bytes, [_FOLDER / "templates/web/home.html", *files]))
    shell = {
        "version": hashlib.sha256(content).hexdigest(),
        "paths": ["/", *(static(file.relative_to(root).as_posix()) for file in files)],
    }
    source = (_FOLDER / "service-worker.js").read_text(encoding="utf-8")
    return source.replace(_BLANK_SHELL, json.dumps(shell))
