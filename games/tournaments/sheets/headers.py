"""Finding the header, and what each column is for."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from openpyxl.utils import get_column_letter

from games.tournaments.sheets.rows import Row, Unreadable

#: How many rows that hold something are searched.
SEARCHED_ROWS = 30
#: How far below a title such as "Players" the true header may be.
_TITLE_ROWS = 5
_HEADING_LENGTH = 80

_REMARK = re.compile(r"\([^(]*\)|\[[^\[]*\]|['’]s\b")
_MENTIONS_EMAIL = re.compile("email|почт|ईमेल")


def _key(heading: str) -> str:
    """Its letters and digits, less any remark in brackets: `E-Mail (optional):` is `email`."""
    text = _REMARK.sub("", unicodedata.normalize("NFKC", heading).casefold())
    return "".join(each for each in text if unicodedata.category(each)[0] in "LMN")


def _spellings(**kinds: str) -> dict[str, str]:
    return {_key(each): kind for kind, listed in kinds.items() for each in listed.split(",")}


_KINDS = _spellings(
    full="full name, player name, players name, player names, player full name, name of player,"
    "name of the player, participant name, name of participant, entrant name, member name,"
    "your name, your full name, display name, name and surname, name surname, first and last name,"
    "ФИО, полное имя, имя и фамилия, фамилия и имя, фамилия имя, имя фамилия, имя игрока,"
    "фамилия имя отчество, имя участника, ФИО участника, ФИО игрока,"
    "पूरा नाम, खिलाड़ी का नाम, खिलाडी का नाम, प्रतिभागी का नाम, सदस्य का नाम",
    name="name, names, имя, नाम, nombre, nome, naam",
    first="first name, given name, forename, first, fname, पहला नाम, प्रथम नाम, vorname, prénom",
    last="last name, surname, family name, last, lname, фамилия, उपनाम, अंतिम नाम, कुलनाम, सरनेम,"
    "nachname, nom, apellido, apellidos",
    person="player, players, participant, participants, entrant, entrants, member, members,"
    "nickname, username, игрок, игроки, участник, участники, खिलाड़ी, खिलाडी, प्रतिभागी, सदस्य",
    email="email, emails, mail, email address, email id, mail id, mail address, почта, эл почта,"
    "электронная почта, адрес электронной почты, эл адрес, электронный адрес, емейл, имейл,"
    "е-mail, ईमेल, ईमेल पता, ईमेल आईडी, courriel, correo",
)

#: The columns that make a name. The first of these that a header has is used.
_NAMINGS = (
    ("full",),
    ("first", "last"),
    ("name", "last"),  # "Имя" beside "Фамилия" is a first name.
    ("name",),
    ("person",),
    ("first",),
    ("last",),
)
#: Words that a person's own row may hold too.
_VAGUE_NAMINGS = (("person",), ("first",), ("last",))
#: Headings of a column that numbers the people.
_COUNTERS = _spellings(
    counter="no, n, nr, number, s no, sr no, sl no, id, seed, rank, № п/п, номер"
)


@dataclass(frozen=True)
class Header:
    row: Row
    kinds: dict[int, str]

    @property
    def naming(self) -> tuple[str, ...]:
        known = set(self.kinds.values())
        return next((naming for naming in _NAMINGS if known.issuperset(naming)), ())

    @property
    def merit(self) -> tuple[int, bool]:
        """Higher for a row that is more surely a header, and not a title."""
        return len(self.kinds), self.naming != ("person",)

    def name_columns(self) -> list[int]:
        if self.naming == ("name",) and "first" in self.kinds.values():
            raise self._ambiguous("name", self._columns("name") + self._columns("first"))
        return [self._only(kind, "name") for kind in self.naming]

    def email_column(self) -> int | None:
        for kind in ("email", "maybe_email"):
            if self._columns(kind):
                return self._only(kind, "e-mail address")
        return None

    def ignored(self) -> list[str]:
        used = {*self.name_columns(), self.email_column()}
        return [heading for column, heading in self.row.cells.items() if column not in used]

    def _columns(self, kind: str) -> list[int]:
        return [column for column, each in self.kinds.items() if each == kind]

    def _only(self, kind: str, meaning: str) -> int:
        columns = self._columns(kind)
        if len(columns) > 1:
            raise self._ambiguous(meaning, columns)
        return columns[0]

    def _ambiguous(self, meaning: str, columns: list[int]) -> Unreadable:
        # Columns past ZZZ have no letters.
        one, other = (
            f"{get_column_letter(each + 1) if each < 26**3 else each + 1} ({self.row.cells[each]})"
            for each in sorted(columns)[:2]
        )
        return Unreadable(
            "ambiguous_columns",
            f"In row {self.row.number}, columns {one} and {other} could both hold the {meaning}. "
            "Rename or remove one.",
        )


def find_header(rows: Iterable[Row]) -> Header | None:
    """Uses up some of `rows`."""
    searched = islice(rows, SEARCHED_ROWS)
    first = next(filter(None, map(as_header, searched)), None)
    if first is None:
        return None
    below = filter(None, map(as_header, islice(searched, _TITLE_ROWS)))
    rivals = (header for header in below if not _is_a_person(header, under=first))
    return max([first, *rivals], key=lambda header: header.merit)


def _is_a_person(header: Header, *, under: Header) -> bool:
    """`Asha, Member, Email` has the words of a header, but also a name below `Name`."""
    if under.naming in _VAGUE_NAMINGS or header.naming not in _VAGUE_NAMINGS:
        return False
    columns = [column for column, kind in under.kinds.items() if kind in under.naming]
    keys = [_key(header.row.cells.get(each, "")) for each in columns if each not in header.kinds]
    return any(key and key not in _COUNTERS for key in keys)


def as_header(row: Row) -> Header | None:
    kinds = {column: kind for column, text in row.cells.items() if (kind := _kind(text))}
    header = Header(row, kinds)
    return header if header.naming else None


def _kind(heading: str) -> str | None:
    if len(heading) > _HEADING_LENGTH or "@" in heading:
        return None
    key = _key(heading)
    return _KINDS.get(key) or ("maybe_email" if _MENTIONS_EMAIL.search(key) else None)


def no_header() -> Unreadable:
    return Unreadable(
        "no_header",
        "No column is headed Name. Put a row above the people that says Name, and Email if you "
        "have their addresses.",
    )
