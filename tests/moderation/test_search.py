import pytest
from django.db import connection

from games.moderation.search import search_matches, search_users
from tests.matches.support import Game, all_of
from tests.moderation.support import found
from tests.support import new_user, signed_in, wrong_fields
from tests.tournaments.running import Running
from tests.tournaments.support import Event

pytestmark = pytest.mark.django_db


def test_users_are_found_by_the_start_of_a_name_or_an_id():
    users = [new_user(name) for name in ("as_ha", "Asha", "ashok", "Мария", "basha")]
    assert found("users", "name", q=" ASH ") == ["Asha", "ashok"]
    assert found("users", "name", q="as_") == ["as_ha"]
    assert found("users", "name", q="мар") == ["Мария"]
    assert found("users", "name", q=str(users[2].id)[:13].upper()) == ["ashok"]
    paged = all_of(signed_in(role="viewer"), "staff/users?q=as&limit=1")
    assert [user["name"] for user in paged] == ["as_ha", "Asha", "ashok"]


def test_matches_are_found_by_whatever_a_complaint_quotes():
    asha = signed_in("Asha")
    over, playing, waiting = Game(creator=asha), Game(creator=asha), Game(joined=1)
    over.move(0, "resign")
    assert found("matches") == [playing.id]
    assert found("matches", q="ASHA") == found("matches", q=asha.user.id) == [playing.id, over.id]
    assert found("matches", q="asha", status="finished") == [over.id]
    assert found("matches", q=over.id[:8]) == [over.id]
    assert found("matches", status="waiting") == [waiting.id]
    assert len(all_of(signed_in(role="viewer"), "staff/matches?q=asha&limit=1")) == 2
    event = Running(players=2)
    assert found("matches", q=event.id) == [event.tables(1)[0]["match"]]


def test_no_search_confirms_a_guessed_invite_code():
    code = Game(joined=1).code
    assert found("matches", q=code) == found("matches", q=code, status="waiting") == []


def test_private_tournaments_are_found_too():
    event = Event(host=signed_in("asha"), name="Spring Cup", visibility="private")
    Event()
    for text in ("g cup", "Asha", event.id):
        assert found("tournaments", q=text) == [event.id]
    assert found("tournaments", status="running") == []


@pytest.mark.parametrize("path", ["users", "matches", "tournaments"])
def test_odd_text_finds_nothing_or_is_refused(path):
    Running(players=2)
    for text in ("%", "_", "\\", "'; --", "@", "-" * 8, "f" * 33):
        assert found(path, q=text) == []
    for text in ("\0", "x" * 255):
        assert wrong_fields(signed_in(role="viewer").get(f"staff/{path}", {"q": text})) == {"q"}


@pytest.mark.parametrize("text", ["", "asha", "0123abcd", "asha@example.com"])
def test_an_index_can_serve_every_search_for_users_or_matches(text):
    admin = new_user("asha", role="admin")
    searches = [search_users(actor=admin, text=text)]
    for status in ("", "waiting", "finished"):
        searches.append(search_matches(actor=admin, text=text, status=status))
    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL enable_seqscan = off")
    for search in searches:
        assert "Seq Scan" not in search[:50].explain()
