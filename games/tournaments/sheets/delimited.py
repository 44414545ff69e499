"""Reading CSV, with any usual separator."""

import csv
import io
import re
from collections.abc import Iterator

from games.tournaments.sheets.decoding import decode
from games.tournaments.sheets.headers import Header, find_header, no_header
from games.tournaments.sheets.rows import SAVE_AGAIN, Row, TooLarge, Unreadable, filled

#: The first wins a tie, so in a file of one column `Rao, Asha` stays whole.
_SEPARATORS = "\t,;|"
#: Empty ones too. A spreadsheet has no more.
_MAX_LINES = 2**20
_DECLARATION = re.compile(r'"?sep=([^\w" \r\n])"?[,;\t ]*(?:\r\n?|\n)', re.IGNORECASE)
_MARKUP = re.compile(r"\s*(<[!?a-z]|\{|\[\s*\{)", re.IGNORECASE)


def read_csv(data: bytes) -> tuple[Header, Iterator[Row]]:
    """The header, and all the rows that hold something."""
    text, separators = decode(data), _SEPARATORS
    if declared := _DECLARATION.match(text):
        # Excel hides this line, and numbers the next one 1.
        text, separators = text[declared.end() :], declared[1] + _SEPARATORS
    if not text.strip():
        raise Unreadable("empty", "The file is empty.")
    if max(text.count("\n"), text.count("\r")) > _MAX_LINES:
        raise TooLarge(f"A file may have {_MAX_LINES:,} lines at most, counting empty ones.")
    header, separator = _best_reading(text, separators)
    return header, _rows(text, separator)


def _best_reading(text: str, separators: str) -> tuple[Header, str]:
    readings = []
    for separator in separators:
        if separator != separators[0] and separator not in text:
            continue
        # Under the wrong separator, sound quotes look broken.
        if header := find_header(_rows(text, separator, strict=False)):
            readings.append((header, separator))
    if readings:
        return max(readings, key=lambda each: (each[0].merit, each[0].row.width))
    raise _no_reading(text)


def _no_reading(text: str) -> Unreadable:
    if _MARKUP.match(text):
        return Unreadable("unsupported_format", f"This is HTML, XML or JSON. {SAVE_AGAIN}")
    return no_header()


def _rows(text: str, separator: str, *, strict: bool = True) -> Iterator[Row]:
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if any(cells) and (kept := filled(enumerate(cells))):
                yield Row(number, kept, len(cells))
    except csv.Error:
        if strict:
            raise Unreadable(
                "malformed",
                f'In row {number + 1}, a cell opens with a quotation mark (") and does not end '
                "with one, or is far too long.",
            ) from None
