"""What is settled before the first round: a plan that can be played, and the seeds."""

import random
from collections.abc import Iterable, Mapping

from games.tournaments.formats.values import (
    MAX_SWISS_ROUNDS,
    MAX_TABLE_SIZE,
    MIN_TABLE_SIZE,
    Format,
    Plan,
)


class PlanError(ValueError):
    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field
        self.message = message


def check_plan(plan: Plan) -> None:
    """Raise `PlanError`, naming the field at fault, unless the plan can be played."""
    if not MIN_TABLE_SIZE <= plan.table_size <= MAX_TABLE_SIZE:
        raise PlanError("table_size", f"A table seats {MIN_TABLE_SIZE} to {MAX_TABLE_SIZE}.")
    if plan.format == Format.ROUND_ROBIN and plan.table_size != 2:
        raise PlanError("table_size", "A round robin is played at tables of two.")
    if plan.format != Format.KNOCKOUT and plan.advancing != 1:
        raise PlanError("advancing", "Only a knockout has players who advance.")
    if not 1 <= plan.advancing < plan.table_size:
        raise PlanError("advancing", "At least one must advance, and fewer than a table seats.")
    if plan.rounds is not None and plan.format != Format.SWISS:
        raise PlanError("rounds", "Only a Swiss has a set number of rounds.")
    if plan.rounds is not None and not 1 <= plan.rounds <= MAX_SWISS_ROUNDS:
        raise PlanError("rounds", f"A Swiss has 1 to {MAX_SWISS_ROUNDS} rounds.")


def draw_seeds(
    numbers: Iterable[int], *, lot: int, ratings: Mapping[int, float] | None = None
) -> dict[int, int]:
    """Each entrant's seed: the rated first, from the highest. The lot settles all else."""
    rated = ratings or {}
    order = sorted(numbers)
    random.Random(f"{lot}:seeds").shuffle(order)
    order.sort(key=lambda number: (number not in rated, -rated.get(number, 0)))
    return {number: seed for seed, number in enumerate(order, 1)}
