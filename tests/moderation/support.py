"""Staff acting through the API."""

from games.matches.models import Match
from project.audit.models import AuditEntry
from project.outbox.delivery import deliver_next
from tests.support import ok, signed_in


def act(path, by=None, **body):
    """As a new moderator, unless `by` is given."""
    return (by or signed_in(role="moderator")).post(f"staff/{path}", {"reason": "Asked", **body})


def look(path, by=None, **query):
    return ok((by or signed_in(role="viewer")).get(f"staff/{path}", query))


def found(path, field="id", by=None, **query):
    return [row[field] for row in look(path, by, **query)["results"]]


def audited():
    return list(AuditEntry.objects.order_by("id").values_list("action", flat=True))


def spoil(game, **columns):
    Match.objects.filter(id=game.id).update(**columns)


def reported(game, *, author=1, reporter=0):
    """The id of a report of a new line."""
    line = ok(game.players[author].post(f"{game.path}/chat", {"text": "Rude"}))
    body = {"seq": line["seq"], "reason": "Not nice"}
    return ok(game.players[reporter].post(f"{game.path}/chat/reports", body))["id"]


def deliver():
    while deliver_next():
        pass
