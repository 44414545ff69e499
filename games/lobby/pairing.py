"""Who suits whom. Nothing here touches the database."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from uuid import UUID

from games.lobby.models import MatchRequest

FIRST_RANGE = 100
WIDENING_PER_SECOND = 2
#: From then on, any rating will do.
WIDENS_FOR = timedelta(minutes=5)


def rating_range(request: MatchRequest, now: datetime) -> int | None:
    """How far an opponent's rating may be from the request's. None: any distance."""
    waited = max(now - request.created_at, timedelta())
    if waited >= WIDENS_FOR:
        return None
    return FIRST_RANGE + WIDENING_PER_SECOND * int(waited.total_seconds())


def choose_table(
    request: MatchRequest,
    candidates: list[MatchRequest],
    blocks: set[frozenset[UUID]],
    now: datetime,
) -> list[MatchRequest]:
    """The people to seat, `request` among them, or nobody. Bots take any seats left over."""
    table = _gather(request, candidates, blocks, now)
    if len(table) == request.seats:
        return table
    if request.bots_at is not None and request.bots_at <= now:
        return _gather(request, (each for each in candidates if each.bot), blocks, now)
    return []


def _gather(
    request: MatchRequest,
    candidates: Iterable[MatchRequest],
    blocks: set[frozenset[UUID]],
    now: datetime,
) -> list[MatchRequest]:
    table = [request]
    for candidate in candidates:
        if len(table) < request.seats and all(_suit(candidate, b, blocks, now) for b in table):
            table.append(candidate)
    return table


def _suit(a: MatchRequest, b: MatchRequest, blocks: set[frozenset[UUID]], now: datetime) -> bool:
    gap, ranges = abs(a.rating - b.rating), (rating_range(a, now), rating_range(b, now))
    is_close = all(reach is None or gap <= reach for reach in ranges)
    return is_close and frozenset((a.user_id, b.user_id)) not in blocks
