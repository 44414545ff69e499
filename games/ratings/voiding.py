"""Takes a voided match back out of statistics and ratings.

Each of its players starts again from the rating that they had before it, and their later matches
are rated afresh, in order. Any other opponent counts as they stood on the day, and keeps their
rating. Merely subtracting the change would overshoot, as later matches have already made up for it.
"""

from collections import defaultdict
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import Q

from games.matches.models import Match
from games.ratings.models import Rating, RatingChange, Result
from games.ratings.settlement import lock_ratings
from games.ratings.skill import Skill, after_match, shown

_CHANGES = RatingChange.objects.select_related("result").order_by("id")
_BATCH = 200


class Correction(NamedTuple):
    user_id: UUID
    before: int
    after: int


@transaction.atomic
def follow_void(*, match_id: UUID | str) -> None:
    take_back(Match.objects.defer("state").select_for_update(no_key=True).get(id=match_id))


def take_back(match: Match) -> list[Correction]:
    """The caller holds the match's lock, as settlement does, so its results go exactly once."""
    changes = _CHANGES.filter(result__match=match)
    corrections = []
    if user_ids := [change.result.user_id for change in changes]:
        ratings = lock_ratings(user_ids, changes[0].result.variant)
        # Afresh under the lock: the voiding of an earlier match may have rewritten them.
        skills = _skills_without(list(changes.all()))
        corrections = [_correct(rating, skills[rating.user_id]) for rating in ratings]
        changes.delete()
    Result.objects.filter(match=match).delete()
    return corrections


def _skills_without(voided: list[RatingChange]) -> dict[UUID, Skill]:
    """Also rewrites these players' later history, so that it still joins up."""
    skills = {change.result.user_id: _before(change) for change in voided}
    rewritten = []
    for table in _later_tables(voided):
        before = [skills.get(change.result.user_id, _before(change)) for change in table]
        after = after_match(before, [change.result.place for change in table])
        for change, old, new in zip(table, before, after, strict=True):
            if change.result.user_id in skills:
                skills[change.result.user_id] = new
                change.mu_before, change.sigma_before = old
                change.mu_after, change.sigma_after = new
                rewritten.append(change)
    # An upsert, since `bulk_update` builds a CASE for each value and is many times slower.
    RatingChange.objects.bulk_create(
        rewritten,
        batch_size=_BATCH,
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["mu_before", "sigma_before", "mu_after", "sigma_after"],
    )
    return skills


def _later_tables(voided: list[RatingChange]) -> list[list[RatingChange]]:
    """The changes of each match that one of these players was rated in since, oldest first."""
    is_theirs = Q(user__in=[change.result.user_id for change in voided])
    later = Result.objects.filter(
        is_theirs, variant=voided[0].result.variant, change__id__gt=voided[-1].id
    )
    tables = defaultdict(list)
    for change in _CHANGES.filter(result__match__in=later.values("match")):
        tables[change.result.match_id].append(change)
    return list(tables.values())


def _before(change: RatingChange) -> Skill:
    return Skill(change.mu_before, change.sigma_before)


def _correct(rating: Rating, skill: Skill) -> Correction:
    correction = Correction(rating.user_id, rating.shown, shown(skill.mu))
    rating.mu, rating.sigma, rating.shown = skill.mu, skill.sigma, correction.after
    rating.matches -= 1
    rating.save()
    return correction
