"""Helpers for the tests of the tournament pages."""

from playwright.sync_api import expect

from tests.e2e.harness import eventually
from tests.e2e.players import Player
from tests.web.support import press


class Entrant(Player):
    """Takes one turn in each match, so as to be present, and drops at the next."""

    def __init__(self, http):
        super().__init__(http)
        self._moved_in = set()

    def play(self):
        """Whether there was a turn to play."""
        waiting = self.request("GET", "/matches?turn=mine")["results"]
        for view in waiting:
            if view["id"] in self._moved_in:
                self.move(view, type="drop")
            else:
                self._moved_in.add(view["id"])
                self.take_turn(view)
        return bool(waiting)


class Event:
    """A tournament, as its organiser reaches it through the API."""

    def __init__(self, organiser, tournament_id):
        self.organiser = organiser
        self.path = f"/tournaments/{tournament_id}"
        self.page = f"/#{self.path}"

    @classmethod
    def create(cls, organiser, **terms):
        terms = {"name": "Club night", "format": "swiss", "variant": "points"} | terms
        return cls(organiser, organiser.request("POST", "/tournaments", json=terms)["id"])

    def get(self, path=""):
        return self.organiser.request("GET", self.path + path)

    def post(self, path, **body):
        return self.organiser.request("POST", self.path + path, json=body)

    def admit(self, http, count):
        """New players, who have entered."""
        entrants = [Entrant(http) for _ in range(count)]
        body = {"invite_code": code} if (code := self.get()["invite_code"]) else {}
        for entrant in entrants:
            entrant.request("POST", f"{self.path}/entries", json=body)
        return entrants

    def play_until(self, entrants, is_far_enough):
        def play_on():
            for entrant in entrants:
                entrant.play()
            return is_far_enough(self.get())

        eventually(play_on)


def is_finished(tournament):
    return tournament["status"] == "finished"


def open_tab(page, name):
    tab = page.get_by_role("navigation", name="This tournament").get_by_role("button", name=name)
    tab.click()
    expect(tab).to_have_attribute("aria-current", "true")


def use_power(page, name, typed=None, about=None):
    """Press a host's button, fill in its form by label, and send it."""
    press(page, f"{name}: {about}" if about else name)
    dialog = page.get_by_role("dialog")
    for label, text in (typed or {}).items():
        dialog.get_by_label(label, exact=True).fill(text)
    press(dialog, name)
    expect(dialog).to_be_hidden()


def choose_file(page, text):
    file = {"name": "club.csv", "mimeType": "text/csv", "buffer": text.encode()}
    page.get_by_label("CSV or xlsx file").set_input_files(file)


def download(page, name):
    with page.expect_download() as started:
        press(page, name)
    return started.value.path()
