import csv
from io import BytesIO, StringIO

import pytest
from openpyxl import load_workbook

from games.tournaments import exports
from games.tournaments.models import Table, TableSeat
from tests.support import Api, refusal, signed_in, wrong_fields
from tests.tournaments.running import Running
from tests.tournaments.sheets.support import claim_path, send
from tests.tournaments.support import Event

pytestmark = pytest.mark.django_db

FILES = ["standings.csv", "standings.xlsx", "results.csv", "results.xlsx"]


@pytest.fixture
def event():
    """A Swiss of three in its first round: one table in play, and a bye."""
    event = Event(name='Spring "cup"\u00a0२')
    people = "Name,Email\n=1+1,a@example.org\nआशा,b@example.org\n-Ben,c@example.org"
    for entry in send(event, people).json()["entries"]:
        signed_in().post(claim_path(entry))
    return event.start()


def download(event, file):
    answer = Api().get(f"{event.path}/{file}")
    assert answer["Content-Disposition"] == f'attachment; filename="spring-cup-{file}"'
    if file.endswith("csv"):
        return list(csv.DictReader(StringIO(answer.content.decode("utf-8-sig"))))
    headings, *rows = load_workbook(BytesIO(answer.content), data_only=True).active.values
    return [dict(zip(headings, row, strict=True)) for row in rows]


def test_the_standings_are_those_of_the_api(event):
    rows = download(event, "standings.xlsx")
    assert [
        (row["Place"], row["Name"], row["Points"], *list(row.values())[4:]) for row in rows
    ] == [
        (each["place"], each["name"], each["points"], *each["tie_breaks"].values())
        for each in event.standings()
    ]


def test_the_results_have_a_row_for_each_seat_of_a_settled_table(event):
    assert [row["Settled by"] for row in download(event, "results.csv")] == ["bye"]
    settle(event)
    rows = [row for row in download(event, "results.xlsx") if row["Settled by"] == "host"]
    assert [(row["Round"], row["Place"], row["Score"]) for row in rows] == [(1, 1, -5), (1, 2, -5)]


def settle(event):
    table = Table.objects.get(round__tournament=event.id, settled_by="")
    for place, seat in enumerate(table.seats.all(), 1):
        TableSeat.objects.filter(id=seat.id).update(place=place, score=-5)
    Table.objects.filter(id=table.id).update(settled_by="host")


@pytest.mark.parametrize("file", FILES)
def test_names_stay_text_and_no_address_is_given(event, file):
    settle(event)
    rows, guard = download(event, file), "'" if file.endswith("csv") else ""
    assert {row["Name"] for row in rows} == {f"{guard}=1+1", "आशा", f"{guard}-Ben"}
    assert "example.org" not in str(rows)


@pytest.mark.parametrize("file", FILES)
def test_a_private_tournament_needs_its_code(file):
    event = Event(visibility="private")
    assert refusal(Api().get(f"{event.path}/{file}")) == (404, "not_found")
    assert Api().get(f"{event.path}/{file}?code={event.row.share_code}").status_code == 200
    assert event.host.get(f"{event.path}/{file}").status_code == 200


def test_many_results_come_a_round_at_a_time_to_all_but_the_hosts(monkeypatch):
    monkeypatch.setattr(exports, "MOST_ROWS", 2)
    event = Running(players=2, rounds=2)
    event.play_out()
    path = f"{event.path}/results.csv"

    def rounds_in(answer):
        return [line[0] for line in answer.content.decode().splitlines()[1:]]

    assert wrong_fields(Api().get(path)) == {"round"}
    assert rounds_in(Api().get(f"{path}?round=2")) == ["2", "2"]
    assert rounds_in(Api().get(f"{path}?round=99999")) == []
    assert rounds_in(event.host.get(path)) == ["1", "1", "2", "2"]
