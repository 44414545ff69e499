import csv
from io import BytesIO, StringIO

import pytest
from openpyxl import load_workbook

from games.tournaments.sheets.writing import Sheet, to_csv, to_xlsx

FORMULAS = ["=1+1", "+1", "-1", "@SUM(A1)", "\tAsha", "\n=1", " =1"]


def csv_row(*values):
    data = to_csv(Sheet("Standings", ["Name"], [values]))
    assert data.startswith("\ufeffName\r\n".encode())
    return list(csv.reader(StringIO(data.decode(), newline="")))[1]


def xlsx_row(*values):
    sheet = load_workbook(BytesIO(to_xlsx(Sheet("Standings", ["Name"], [values])))).active
    return [(cell.value, cell.data_type) for cell in sheet[2]]


@pytest.mark.parametrize("name", FORMULAS)
def test_a_formula_stays_text_in_csv(name):
    first, *numbers = csv_row(name, -5, 0.5, None)
    assert (first[0], first.replace("'", "")) == ("'", name)
    assert numbers == ["-5", "0.5", ""]


def test_no_formula_appears_where_excel_splits_at_semicolons():
    assert csv_row("Asha;=1+1", "Anne-Marie, आशा") == ["Asha;'=1+1", "Anne-Marie, आशा"]


@pytest.mark.parametrize("name", [*FORMULAS, "#N/A", "007"])
def test_text_stays_text_in_xlsx(name):
    assert xlsx_row(name, -5, 0.5) == [(name, "s"), (-5, "n"), (0.5, "n")]


def test_a_character_that_xml_lacks_does_not_spoil_the_workbook():
    assert xlsx_row("A\x01\uffff") == [("A\ufffd\ufffd", "s")]
