"""What every reader gives, how much it reads, and how it refuses."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

MAX_BYTES = 5 * 1024 * 1024
MAX_PEOPLE = 10_000
MAX_COLUMNS = 256
#: Longer than any name or address. A workbook can show one huge text in every cell.
_CELL_LENGTH = 1000

SAVE_AGAIN = "Save it as an Excel workbook (.xlsx) or as CSV UTF-8."


class Unreadable(Exception):
    """The file as a whole is refused. Clients branch on `code`."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message


class TooLarge(Unreadable):
    def __init__(self, message: str) -> None:
        super().__init__("too_large", message)


@dataclass(frozen=True, slots=True)
class Row:
    number: int  # As a spreadsheet shows it.
    cells: dict[int, str]  # Those that hold something, by column from 0.
    width: int | None = None  # In CSV, the count of cells, empty ones too.


def filled(cells: Iterable[tuple[int, str]]) -> dict[int, str]:
    """The cells that hold something, trimmed."""
    texts = ((at, text) for at, raw in cells if raw and (text := raw[:_CELL_LENGTH].strip()))
    kept = dict(islice(texts, MAX_COLUMNS + 1))
    if len(kept) > MAX_COLUMNS:
        raise TooLarge(f"A row may fill {MAX_COLUMNS} columns at most.")
    return kept
