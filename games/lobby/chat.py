"""Talking at a table, and reporting what was said."""

from uuid import UUID

from django.db import transaction

from accounts.locks import lock_user
from accounts.models import User
from games.lobby.models import Chat, ChatLine, Report
from games.matches.access import own_seat, visible_match
from project.api.problems import invalid
from project.wakeups import wake


@transaction.atomic
def say(*, user: User, match_id: UUID, text: str) -> ChatLine:
    match = visible_match(match_id, user)
    seat = own_seat(match, user)
    # Held until the commit, so that lines become visible in the order of their numbers.
    chat, _ = Chat.objects.select_for_update(no_key=True).get_or_create(match=match)
    lock_user(user)  # Or a line could outlive the account's closing.
    chat.seq += 1
    chat.save()
    wake(f"match:{match.id}", *[f"user:{each.user_id}" for each in match.seats if each.user_id])
    return ChatLine.objects.create(match=match, seq=chat.seq, author=user, seat=seat, text=text)


def report_line(*, user: User, match_id: UUID, seq: int, reason: str) -> Report:
    """Keep a copy of another player's line for moderators. Reporting it again changes nothing."""
    own_seat(visible_match(match_id, user), user)
    line = ChatLine.objects.filter(match=match_id, seq=seq).exclude(author=user).first()
    if line is None:
        raise invalid({"seq": "No other player has a line with this number."})
    evidence = {"reason": reason, "author_id": line.author_id, "text": line.text}
    report, _ = Report.objects.get_or_create(
        reporter=user, match_id=match_id, seq=seq, defaults=evidence
    )
    return report
