"""Nobody judges their own case, whatever their role."""

from accounts.models import Role, User
from games.matches.models import Match, Seat, Status
from games.moderation.problems import OWN_INTEREST
from games.tournaments.models import Entry
from project.api.problems import FORBIDDEN, Problem


def has_interest(actor: User, match: Match) -> bool:
    """Whether they have a seat in it, or an entry of any status in its tournament."""
    if match.seat_of(actor) is not None:
        return True
    entries = Entry.objects.filter(user=actor, tournament=match.tournament)
    return match.tournament is not None and entries.exists()


def check_no_interest(actor: User, match: Match) -> None:
    if has_interest(actor, match):
        raise Problem(OWN_INTEREST, "You play in this match or its tournament. Ask other staff.")


def check_may_judge(actor: User, user: User) -> None:
    if actor.id == user.id:
        raise Problem(OWN_INTEREST, "This is about your own account. Ask other staff.")
    if _are_opponents(actor, user):  # Shut out, they would lose on time.
        raise Problem(OWN_INTEREST, "You are playing a match against them. Ask other staff.")
    if user.role and not actor.has_role(Role.ADMIN):
        raise Problem(FORBIDDEN, "Only an admin may act on other staff.")


def _are_opponents(actor: User, user: User) -> bool:
    in_play = Seat.objects.filter(user=actor, match__status=Status.ACTIVE)
    return in_play.filter(match__seat__user=user).exists()
