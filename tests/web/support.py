"""Helpers for the browser tests."""

from tests.e2e.harness import ROOT

AXE = ROOT / "node_modules/axe-core/axe.min.js"


def assert_accessible(page):
    """axe finds nothing serious or critical on the page as it stands."""
    page.evaluate(AXE.read_text(encoding="utf-8"))
    report = page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")
    faults = [
        f"{rule['id']}: {node['html']}\n{node['failureSummary']}"
        for rule in report["violations"]
        if rule["impact"] in ("serious", "critical")
        for node in rule["nodes"]
    ]
    assert not faults, "\n".join(faults)


def token_of(page):
    """The token of whoever is signed in there."""
    return page.evaluate("JSON.parse(localStorage.session).token")


def sign_in(page, player):
    """Make the page that of a `tests.e2e.players.Player`."""
    session = {"token": player.token, "user": player.request("GET", "/me")}
    page.evaluate("session => { localStorage.session = JSON.stringify(session) }", session)
    page.reload()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
