import pytest

from accounts import exports
from tests.support import signed_in

pytestmark = pytest.mark.django_db


def test_an_export_holds_the_account_its_devices_and_each_apps_part(monkeypatch):
    monkeypatch.setattr(exports, "_contributors", {})
    exports.contribute("names", lambda user: [user.username])
    api = signed_in("asha")
    export = api.get("me/export").json()
    assert export["account"] == api.get("me").json()
    assert export["devices"] == api.get("me/tokens").json()["results"]
    assert export["parts"] == {"names": ["asha"]}


def test_an_export_holds_no_credential():
    api = signed_in(password="three jokers")
    export = api.get("me/export")
    assert export.status_code == 200
    assert api.token not in export.text
    assert api.user.password not in export.text


def test_exports_are_limited():
    api = signed_in()
    assert [api.get("me/export").status_code for _ in range(11)] == [200] * 10 + [429]
