import pytest


@pytest.mark.parametrize("charset", ["charset=hex", "CHARSET=undefined", "charset*=nothing''%41"])
def test_a_strange_charset_is_ignored(server, charset):
    headers = {"Content-Type": f"application/json; {charset}"}
    answer = server.http.get("/api/v1/matches?status=active", headers=headers)
    assert answer.json()["code"] == "unauthenticated"
