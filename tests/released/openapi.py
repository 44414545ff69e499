"""Writes docs/openapi.json. Run by `make openapi`."""

import json
import os

import django

from tests.released.releases import ROOT, as_json

COMMITTED = ROOT / "docs" / "openapi.json"


def served_document():
    from tests.support import Api  # Needs Django to be set up.

    return json.loads(Api().get("schema", SERVER_NAME="localhost").content)


def as_text(document):
    """A line for each status of a route, and for each field of a schema."""
    return as_json(document, depth=5)


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    COMMITTED.write_text(as_text(served_document()), "utf-8")
