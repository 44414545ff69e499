"""The text of a CSV file, which does not say how it is encoded."""

import re
from contextlib import suppress

from charset_normalizer import from_bytes

from games.tournaments.sheets.rows import SAVE_AGAIN, Unreadable

_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1b]")

# Both code pages keep their letters in the top quarter. A Russian word lies wholly there, while
# an accented letter stands beside plain ones. Statistical detectors confuse them in a short list.
_RUSSIAN = re.compile(rb"(?<![A-Za-z\xc0-\xff])[\xc0-\xff]{2,}(?![A-Za-z\xc0-\xff])")
_ACCENTED = re.compile(rb"[A-Za-z][\xc0-\xff]|[\xc0-\xff][A-Za-z]")
# What other code pages, and UTF-8 that is broken in places, look like when read as these two.
_GARBLED = re.compile(
    r"[a-zß-ÿ][À-ÖØ-ÞŠŽŒŸ](?![a-z])"
    r"|[^\W\d][ƒ‚†‡ˆ‰˜¡-¬¯-±³µ¶¸¹¼-¿]+[^\W\d]"
    r"|Ã[\xa0-¿]|à[¤¥]|[À-ÿ]{5}|[ЂЃЉЊЌЋЏђѓљњќћџ]|\b[а-я][А-Я]{2}"
)


def decode(data: bytes) -> str:
    text = _wide(data) if b"\0" in data else _narrow(data)
    if text is None or _CONTROL.search(text):
        raise Unreadable(
            "unsupported_format",
            "This is neither xlsx nor plain text: it holds NUL or other control characters. "
            + SAVE_AGAIN,
        )
    return text.lstrip("\ufeff").rstrip("\x1a")


def _wide(data: bytes) -> str | None:
    best = from_bytes(data, cp_isolation=_WIDE, threshold=1, enable_fallback=False).best()
    return None if best is None else str(best)


def _narrow(data: bytes) -> str:
    with suppress(UnicodeDecodeError):
        return data.decode()
    is_russian = _count(_RUSSIAN, data) > _count(_ACCENTED, data)
    with suppress(UnicodeDecodeError):
        text = data.decode("cp1251" if is_russian else "cp1252")
        if not _GARBLED.search(text):
            return text
    raise Unreadable(
        "unknown_encoding",
        f"The file's encoding is mixed or unusual, so names would be garbled. {SAVE_AGAIN}",
    )


def _count(pattern: re.Pattern[bytes], data: bytes) -> int:
    return sum(len(found[0]) for found in pattern.finditer(data))
