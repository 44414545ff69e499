"""Reading table chat, for the API and for streams."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.db.models import Exists, QuerySet

from games.lobby.models import Barrier, Chat, ChatLine
from games.matches.models import Seat
from project.api.fields import rfc3339


def heads(match_ids: Iterable[UUID]) -> dict[UUID, int]:
    """The `seq` of each match's latest line, or 0, in one query."""
    ids = list(match_ids)
    latest = Chat.objects.filter(match__in=ids).values_list("match", "seq")
    return dict.fromkeys(ids, 0) | dict(latest)


def after(match_id: UUID, seq: int, viewer_id: UUID) -> list[dict[str, Any]]:
    """The lines that follow `seq` and that the viewer may read, oldest first, in one query."""
    return present_lines(readable(match_id, viewer_id).filter(seq__gt=seq).order_by("seq"))


def readable(match_id: UUID, viewer_id: UUID) -> QuerySet[ChatLine]:
    """Nothing for a spectator, and nothing by those whom the viewer has muted or blocked."""
    is_seated = Exists(Seat.objects.filter(match=match_id, user=viewer_id))
    silenced = Barrier.objects.filter(user=viewer_id).values("other")
    lines = ChatLine.objects.filter(is_seated, match=match_id).exclude(author__in=silenced)
    return lines.select_related("author")


def present_lines(lines: Iterable[ChatLine]) -> list[dict[str, Any]]:
    return [
        {
            "seq": line.seq,
            "at": rfc3339(line.at),
            "seat": line.seat,
            "user": str(line.author_id),
            "name": line.author.display_name,
            "text": line.text,
        }
        for line in lines
    ]
