"""Unpacking a workbook's zip archive, within limits."""

import re
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from games.tournaments.sheets.rows import MAX_BYTES, SAVE_AGAIN, TooLarge, Unreadable

_MAX_PARTS = 1000
#: More than a spreadsheet program fits in MAX_BYTES. Parsing costs by the element.
_MAX_ELEMENTS = 400_000

# No spreadsheet program writes these, and each multiplies the cost of parsing: a DTD, a long
# namespace (which is copied into every name), and a huge tag.
_COSTLY = re.compile(
    rb"""<!DOCTYPE|<[^<]{200000}|xmlns[^=]{100}|xmlns[^=]{0,99}=\s*("[^"]{120}|'[^']{120})"""
)

#: Parts that betray another kind of file.
_OTHER_KINDS = {
    "content.xml": "an OpenDocument file (.ods)",
    "xl/workbook.bin": "a binary workbook (.xlsb)",
    "word/document.xml": "a Word document",
    "Index/Document.iwa": "a Numbers document",
}


def unpacked(data: bytes) -> BytesIO:
    """An uncompressed copy, which is safe to give to a reader that trusts what it is given."""
    copy, elements = BytesIO(), 0
    with ZipFile(BytesIO(data)) as archive, ZipFile(copy, "w") as plain:
        _check_listing(archive)
        for name in dict.fromkeys(archive.namelist()):
            part = _read(archive, name)
            elements += part.count(b"<") - part.count(b"</")
            # A picture may match by chance, and is not missed. The NULs are those of UTF-16.
            if not _COSTLY.search(part.replace(b"\0", b"")):
                plain.writestr(name, part)
    if elements > _MAX_ELEMENTS:
        raise TooLarge("The workbook has too many cells. Copy the names to a new one.")
    return copy


def _check_listing(archive: ZipFile) -> None:
    parts, names = archive.infolist(), archive.namelist()
    for name, kind in _OTHER_KINDS.items():
        if name in names:
            raise Unreadable("unsupported_format", f"This is {kind}. {SAVE_AGAIN}")
    if len(parts) > _MAX_PARTS or sum(part.file_size for part in parts) > MAX_BYTES:
        raise TooLarge(
            f"A workbook may be {MAX_BYTES >> 20} MB in {_MAX_PARTS:,} parts at most once it is "
            "unpacked. Copy the names to a new one, or save it as CSV."
        )
    if "[Content_Types].xml" not in names:
        raise Unreadable("unsupported_format", "This is a zip archive. Send the spreadsheet in it.")


def _read(archive: ZipFile, name: str) -> bytes:
    # The listed size may be a lie. `zipfile` stops inflating at it only if it is asked for that
    # many bytes, and only with these methods.
    listed = archive.getinfo(name)
    if listed.compress_type not in {ZIP_STORED, ZIP_DEFLATED}:
        raise BadZipFile("No spreadsheet program compresses in this way.")
    with archive.open(listed) as part:
        return part.read(listed.file_size)
