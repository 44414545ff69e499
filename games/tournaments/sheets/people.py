"""From a file to the people in it."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from openpyxl.cell.cell import ERROR_CODES

from games.tournaments.sheets.delimited import read_csv
from games.tournaments.sheets.headers import Header
from games.tournaments.sheets.rows import (
    MAX_BYTES,
    MAX_PEOPLE,
    SAVE_AGAIN,
    Row,
    TooLarge,
    Unreadable,
)
from games.tournaments.sheets.workbook import UNCALCULATED, read_xlsx

#: What stands in a cell whose formula gave no value.
FAILED_FORMULAS = frozenset({*ERROR_CODES, "#SPILL!", "#CALC!", "#ERROR!", UNCALCULATED})

_OTHER_KINDS = {
    b"\xd0\xcf\x11\xe0": "an old Excel file (.xls), or a workbook with a password",
    b"%PDF-": "a PDF",
    b"{\\rtf": "a text document (.rtf)",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "a gzip archive",
}
_FORM = re.compile(rb"--\S{1,70}\r\ncontent-", re.IGNORECASE)
# Left by copying from a page or a chat. Not the joiners, with which some scripts are spelt.
_INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_TOTAL = re.compile(
    r"[-\s\d:=.,()*]*(grand |sub-? ?)?(totals?|count|итого?|всего|कुल( योग)?|योग)"
    r"( (players|entries|entrants|members|participants|игроков|участников))?[-\s\d:=.,()*]*",
    re.IGNORECASE,
)
_WRAPPED_ADDRESS = re.compile(r"(?:mailto:|[^<>@]*<(?=.*>$))([^<>]*)>?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Person:
    """A row's name and address, tidied but not yet judged. Either may be empty."""

    row: int
    name: str
    email: str
    overflows: bool = False  # It has more cells than the header, so they may have shifted.


@dataclass(frozen=True)
class Roster:
    sheet: str | None
    header_row: int
    ignored_columns: list[str]
    people: list[Person]


def read_roster(data: bytes, *, sheet: str | None = None) -> Roster:
    """Tells CSV from xlsx by content. Whatever is wrong with a file raises `Unreadable`."""
    _check_kind(data)
    if data.startswith(b"PK\x03\x04"):
        sheet, header, rows = read_xlsx(data, sheet)
    else:
        sheet, (header, rows) = None, read_csv(data)
    below = list(islice(_below(header, rows), MAX_PEOPLE + 1))
    if len(below) > MAX_PEOPLE:
        raise TooLarge(f"A file may have {MAX_PEOPLE:,} rows at most below its header.")
    people = list(_people(header, below))
    if not people:
        raise Unreadable("empty", f"There are no names below the header (row {header.row.number}).")
    return Roster(sheet, header.row.number, [tidy(each) for each in header.ignored()], people)


def _check_kind(data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise TooLarge(f"A file may be {MAX_BYTES >> 20} MB at most.")
    for signature, kind in _OTHER_KINDS.items():
        if data.startswith(signature):
            raise Unreadable("unsupported_format", f"This is {kind}. {SAVE_AGAIN}")
    if _FORM.match(data):
        raise Unreadable(
            "unsupported_format",
            "This is a multipart form. Send the file itself as the body: curl --data-binary @FILE.",
        )


def _below(header: Header, rows: Iterable[Row]) -> Iterator[Row]:
    return (row for row in rows if row.number > header.row.number)


def _people(header: Header, rows: list[Row]) -> Iterator[Person]:
    name_columns, email_column = header.name_columns(), header.email_column()
    for row in rows:
        if row.cells == header.row.cells:  # Repeated for each page, or by joining two lists.
            continue
        parts = [row.cells.get(column, "") for column in name_columns]
        name = next((part for part in parts if part in FAILED_FORMULAS), tidy(" ".join(parts)))
        email = "" if email_column is None else _address(row.cells.get(email_column, ""))
        overflows = header.row.width is not None and max(row.cells) >= header.row.width
        if _is_total(row, name):
            continue
        if name or email or overflows or _words_in(row):
            yield Person(row.number, name, email, overflows)


def _words_in(row: Row) -> list[str]:
    """Empty for a line that is only numbered, ready for a name that never came."""
    return [text for text in row.cells.values() if any(map(str.isalpha, text))]


def _is_total(row: Row, name: str) -> bool:
    """A sum such as `Total: 37`, as the name or as the row's only words. It has no address."""
    words = _words_in(row)
    labels = [name, tidy(words[0])] if len(words) == 1 else [name]
    return any(map(_TOTAL.fullmatch, labels)) and not any("@" in text for text in words)


def tidy(text: str) -> str:
    """On one line, with single spaces and composed accents."""
    storable = text.encode(errors="replace").decode().replace("\0", "\ufffd")
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", storable)).split())


def _address(cell: str) -> str:
    """`mailto:asha@example.org` and `Asha <asha@example.org>` are what mail programs copy."""
    text = tidy(cell)
    wrapped = _WRAPPED_ADDRESS.fullmatch(text)
    return wrapped[1].strip() if wrapped else text
