"""The files that `freeze` wrote for each release."""

import gzip
import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parents[1]


@dataclass(frozen=True)
class Release:
    folder: Path

    def __str__(self):
        return self.folder.name

    @property
    def dump(self):
        return self.folder / "database.sql"

    @property
    def backup(self):
        return self.folder / "installation.backup"

    @property
    def records(self):
        return self.folder / "records"

    def read(self, name):
        content = (self.folder / name).read_bytes()
        return json.loads(gzip.decompress(content) if name.endswith(".gz") else content)

    def write(self, name, data):
        if name.endswith(".gz"):
            content = gzip.compress(json.dumps(data).encode(), mtime=0)
        else:
            content = as_json(data, depth=2).encode()
        (self.folder / name).write_bytes(content)


def folder_of(number):
    return HERE / f"format-{number}"


RELEASES = [Release(folder) for folder in sorted(HERE.glob(folder_of("*").name))]


def as_json(data, *, depth):
    """Indented down to `depth`, and on one line below it: small, and still fit for a diff."""

    def show(value, level):
        if level == depth or not value or not isinstance(value, dict):
            return json.dumps(value, ensure_ascii=False)
        indent = "  " * level
        lines = (f"{indent}  {json.dumps(key)}: {show(value[key], level + 1)}" for key in value)
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"

    return show(data, 0) + "\n"


def migration_digests():
    """By path. Read as text, so that a checkout's line endings don't count."""
    packages = (ROOT / name for name in ("accounts", "games", "project"))
    files = sorted(file for each in packages for file in each.rglob("migrations/[0-9]*.py"))
    return {
        file.relative_to(ROOT).as_posix(): hashlib.sha256(
            file.read_text("utf-8").encode()
        ).hexdigest()
        for file in files
    }
