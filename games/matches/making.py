"""Making matches: one for a player, or many at once for a tournament."""

import secrets
from collections.abc import Sequence
from uuid import UUID

from django.db import transaction

from accounts.locks import lock_users
from games.bots.levels import Level
from games.matches import clock, store
from games.matches.holidays import holidays_until
from games.matches.models import Match, Seat, Terms
from games.matches.writer import Writer
from games.rummy.codec import to_data
from games.rummy.moves import Remove
from games.rummy.shuffle import SEED_BYTES

Player = UUID | Level  # A user's id, or a bot.


def new_match(terms: Terms, now: clock.Moment, **fields: object) -> Writer:
    """A match with every seat free, for `store.insert`."""
    match = Match(
        created_at=now.wall,
        variant=terms.variant,
        rules=to_data(terms.rules),
        turn_seconds=terms.turn_seconds,
        on_timeout=terms.on_timeout,
        visibility=terms.visibility,
        asked_hints=terms.hints,
        asked_rated=terms.rated,
        holidays=terms.holidays,
        seed=secrets.token_bytes(SEED_BYTES),
        **fields,
    )
    match.seats = [Seat(match=match, number=number) for number in range(terms.seats)]
    return Writer(match, now)


@transaction.atomic
def open_tables(
    tables: Sequence[tuple[Terms, Sequence[Player]]], *, tournament: UUID | None = None
) -> list[Match]:
    """Seat and deal each table. Its users stay locked, so keep to a few hundred tables a commit."""
    ids = [player for _, players in tables for player in players if isinstance(player, UUID)]
    users, away, now = lock_users(ids), holidays_until(ids), clock.now()
    writers = []
    for terms, players in tables:
        writer = new_match(terms, now, tournament=tournament)
        for seat, player in zip(writer.match.seats, players, strict=True):
            if isinstance(player, UUID):
                writer.seat(seat, user=users[player], holiday_until=away.get(player))
            else:
                writer.seat(seat, bot=player)
        _remove_closed_accounts(writer)
        writers.append(writer)
    store.insert([writer.changes for writer in writers])
    return [writer.match for writer in writers]


def _remove_closed_accounts(writer: Writer) -> None:
    """An account that closed since it was paired has been through its matches already."""
    for seat in writer.match.seats:
        if seat.user and seat.user.closed_at and not writer.match.is_over:
            writer.move(Remove(seat.number))
