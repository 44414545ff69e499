"""Mail and `createsuperuser`, through real processes."""

import pytest

from tests.accounts.support import receiving, token_in
from tests.e2e.harness import eventually

pytestmark = pytest.mark.slow

ASHA = {"username": "asha", "password": "three jokers", "email": "asha@example.com"}


@pytest.mark.long
def test_a_superuser_resets_a_password_by_smtp(start_server):
    with receiving() as mailbox:
        server = start_server(EMAIL_URL=f"smtp://127.0.0.1:{mailbox.port}", REGISTRATION="off")
        made = server.manage(
            "createsuperuser", "--noinput", "--username=asha", f"--email={ASHA['email']}"
        )
        assert made.returncode == 0, made.stderr
        server.http.post("/api/v1/password/forgot", json={"email": ASHA["email"]})
        token = token_in(eventually(lambda: mailbox.messages)[0].get_content())

    reset = server.http.post("/api/v1/password/reset", json={"token": token, "password": "x" * 8})
    assert reset.status_code == 201
    options = server.http.get("/api/v1/accounts/options").json()
    assert options == {"registration": False, "guests": True, "email": True}
    assert token not in server.output


@pytest.mark.long
def test_with_no_mail_server_the_link_is_on_the_console(start_server):
    server = start_server()
    server.http.post("/api/v1/accounts", json=ASHA)
    eventually(lambda: f"{server.url}/#/verify/" in server.output)

    verified = server.http.post("/api/v1/email/verify", json={"token": token_in(server.output)})
    assert verified.status_code == 204
