"""Reading xlsx.

This uses the parts of openpyxl and not `load_workbook`, which also reads styles and charts,
believes a sheet's stated dimensions, and makes up every cell that a sparse sheet leaves out.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import iterparse
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import FORMULA_TAG, ROW_TAG, WorkSheetParser

from games.tournaments.sheets.archive import unpacked
from games.tournaments.sheets.headers import Header, find_header, no_header
from games.tournaments.sheets.rows import SAVE_AGAIN, Row, Unreadable, filled

#: Stands for a formula that was saved without its result.
UNCALCULATED = "#FORMULA!"
_TEXT_LENGTH = 2000


def read_xlsx(data: bytes, wanted: str | None) -> tuple[str, Header, Iterator[Row]]:
    """The title, header and rows of the `wanted` sheet, or of the only visible one with names."""
    with _refusing_damage():
        book = ExcelReader(unpacked(data), keep_links=False)
        book.read_manifest()
        book.read_strings()
        book.read_workbook()
        paths = _sheets(book, wanted)
    headers = {title: find_header(_rows(book, path)) for title, path in paths.items()}
    found = [(title, header) for title, header in headers.items() if header]
    if not found:
        raise no_header()
    if len(found) > 1:
        titles = ", ".join(title for title, _ in found)
        raise Unreadable(
            "ambiguous_sheets",
            f"Several sheets have a name column: {titles}. Choose a sheet, or hide the others.",
        )
    title, header = found[0]
    return title, header, _rows(book, paths[title])


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (Unreadable, MemoryError):
        raise
    except Exception as error:  # On a broken file, zipfile and openpyxl raise almost anything.
        raise Unreadable("malformed", f"The workbook is damaged. {SAVE_AGAIN}") from error


def _sheets(book: ExcelReader, wanted: str | None) -> dict[str, str]:
    """Paths by title."""
    # By path first, so that no part is read twice.
    sheets = {part.target: sheet for sheet, part in book.parser.find_sheets()}
    if not sheets:
        raise Unreadable(
            "unsupported_format", f"The workbook is Strict Open XML, or has no sheet. {SAVE_AGAIN}"
        )
    if wanted is None:
        return {each.name: path for path, each in sheets.items() if each.state in {"visible", None}}
    for path, sheet in sheets.items():
        if sheet.name.casefold() == wanted.casefold():
            return {sheet.name: path}
    titles = ", ".join(sheet.name for sheet in sheets.values())
    raise Unreadable("no_such_sheet", f"The workbook has no such sheet. It has: {titles}.")


def _rows(book: ExcelReader, path: str) -> Iterator[Row]:
    with _refusing_damage(), book.archive.open(path) as source:
        parser = WorkSheetParser(source, book.shared_strings, data_only=True)
        for _, element in iterparse(source):
            if element.tag == ROW_TAG:
                number, cells = parser.parse_row(element)
                texts = filled(map(_cell, cells, element))
                element.clear()
                if texts:
                    yield Row(number, texts)


def _cell(cell: dict[str, Any], element: Element) -> tuple[int, str]:
    column, value = cell["column"] - 1, cell["value"]
    if value is None:
        is_formula = element.find(FORMULA_TAG) is not None and cell["data_type"] != "str"
        return column, UNCALCULATED if is_formula else ""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return column, unescape(str(value)[:_TEXT_LENGTH])
