"""Making a tournament, changing its terms, naming its co-hosts and starting it."""

import secrets
from typing import Any
from uuid import UUID

from django.db import transaction

from accounts.locks import lock_if_active
from accounts.models import User
from games.lobby.blocks import blocks_among
from games.lobby.problems import player_unavailable
from games.rummy.rules import Variant
from games.tournaments import access, entries, limits, news
from games.tournaments.formats import Format
from games.tournaments.models import Status, Tournament
from games.tournaments.models.tournaments import OPEN
from games.tournaments.problems import TOO_MANY_CO_HOSTS, TOO_MANY_TOURNAMENTS, check_status
from games.tournaments.running import start
from games.tournaments.terms import check_fits_entries, check_terms
from project.api.problems import FORBIDDEN, UNAUTHENTICATED, Problem, invalid
from project.audit import log

#: What may still change once it has started.
_CHANGEABLE = {"name", "description", "late_entry", "max_entrants", "registration_closes_at"}


@transaction.atomic
def create_tournament(*, user: User, terms: dict[str, Any]) -> Tournament:
    defaults = {"on_timeout": Variant(terms["variant"]).on_timeout, "rules": {}}
    tournament = Tournament(organiser=user, lot=secrets.randbits(63), **(defaults | terms))
    _renew_codes(tournament)
    _settle_terms(tournament, changed=set(terms))
    # Locked, so that two requests can't both take the last place under the limit.
    if lock_if_active(user) is None:
        raise Problem(UNAUTHENTICATED, "This account is closed.")
    if user.organised.filter(status__in=OPEN).count() >= limits.MOST_OPEN_TOURNAMENTS:
        detail = f"You may organise {limits.MOST_OPEN_TOURNAMENTS} tournaments at a time."
        raise Problem(TOO_MANY_TOURNAMENTS, detail)
    tournament.save()
    return tournament


@transaction.atomic
def edit_tournament(
    *, tournament_id: UUID, user: User, terms: dict[str, Any], renew_codes: bool
) -> Tournament:
    tournament = access.lock_hosted(tournament_id, user)
    changed = {field for field, value in terms.items() if getattr(tournament, field) != value}
    if changed:
        check_status(tournament, *(OPEN if changed <= _CHANGEABLE else [Status.REGISTRATION]))
        for field in changed:
            setattr(tournament, field, terms[field])
        _settle_terms(tournament, changed)
        check_fits_entries(tournament)
        audit(tournament, user, "edit", fields=sorted(changed))
    if renew_codes:
        _renew_codes(tournament)
        audit(tournament, user, "renew_codes")
    tournament.save()
    if tournament.status == Status.REGISTRATION:
        entries.fill_places(tournament)
    return tournament


def _settle_terms(tournament: Tournament, changed: set[str]) -> None:
    if tournament.format == Format.ROUND_ROBIN and tournament.max_entrants is None:
        tournament.max_entrants = limits.MOST_IN_ROUND_ROBIN
    check_terms(tournament, changed)
    if "starts_at" in changed:
        tournament.due_at = tournament.starts_at


def _renew_codes(tournament: Tournament) -> None:
    tournament.invite_code, tournament.share_code = access.new_code(), access.new_code()


@transaction.atomic
def start_tournament(*, tournament_id: UUID, user: User) -> Tournament:
    tournament = access.lock_hosted(tournament_id, user)
    check_status(tournament, Status.REGISTRATION)
    start(tournament)
    audit(tournament, user, "start")
    return tournament


@transaction.atomic
def add_co_host(*, tournament_id: UUID, user: User, other: User) -> Tournament:
    tournament = access.lock_hosted(tournament_id, user)
    _check_organiser(tournament, user)
    check_status(tournament, *OPEN)
    if other == user:
        raise invalid({"username": "Name someone other than yourself."})
    if access.is_host(tournament, other):
        return tournament
    if lock_if_active(other) is None or blocks_among([user.id, other.id]):
        raise player_unavailable()
    if tournament.co_hosts.count() >= limits.MOST_CO_HOSTS:
        raise Problem(TOO_MANY_CO_HOSTS, f"A tournament has {limits.MOST_CO_HOSTS} at most.")
    tournament.co_hosts.add(other)
    audit(tournament, user, "add_co_host", user=str(other.id))
    news.tell_user(tournament, other, "co_host", sender=user)
    return tournament


@transaction.atomic
def remove_co_host(*, tournament_id: UUID, user: User, other_id: UUID) -> None:
    """By the organiser, or by a co-host who steps down."""
    tournament = access.lock_hosted(tournament_id, user)
    if other_id != user.id:
        _check_organiser(tournament, user)
    if other := tournament.co_hosts.filter(id=other_id).first():
        tournament.co_hosts.remove(other)
        audit(tournament, user, "remove_co_host", user=str(other_id))


def _check_organiser(tournament: Tournament, user: User) -> None:
    if tournament.organiser_id != user.id:
        raise Problem(FORBIDDEN, "Only the organiser may do this.")


def audit(tournament: Tournament, host: User, action: str, /, **details: Any) -> None:
    """For the acts that need no reason."""
    log.record(
        actor_id=host.id,
        capacity=log.Capacity.HOST,
        action=action,
        subject_kind="tournament",
        subject_id=tournament.id,
        reason="",
        details=details,
    )
