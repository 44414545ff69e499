"""The variants, and the options that a host may override."""

from collections.abc import Mapping
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from games.rummy.cards import MOST_DECKS


class Scoring(StrEnum):
    COLLECT = "collect"
    TRANSFER = "transfer"
    POOL = "pool"


class OnTimeout(StrEnum):
    FORFEIT = "forfeit"
    AUTOPLAY = "autoplay"


class Rules(Struct, frozen=True, forbid_unknown_fields=True):
    decks: int
    cut_joker: bool
    long_sets: bool
    take_jokers: bool
    max_points: int
    min_points: int
    deal_show: bool
    first_drop: int | None
    middle_drop: int | None
    wrong_declaration: int | None
    target: int | None
    rounds: int
    turn_limit: int


class Variant(StrEnum):
    CLASSIC = "classic"
    POINTS = "points"
    DEALS = "deals"
    POOL101 = "pool101"
    POOL201 = "pool201"

    @property
    def scoring(self) -> Scoring:
        return _ROWS[self].scoring

    @property
    def most_seats(self) -> int:
        return _ROWS[self].most_seats

    @property
    def on_timeout(self) -> OnTimeout:
        return _ROWS[self].on_timeout


class _Row(Struct, frozen=True):
    scoring: Scoring
    rules: Rules
    most_seats: int = 6
    on_timeout: OnTimeout = OnTimeout.AUTOPLAY


_CLASSIC = Rules(
    decks=1,
    cut_joker=False,
    long_sets=False,
    take_jokers=True,
    max_points=80,
    min_points=0,
    deal_show=False,
    first_drop=None,
    middle_drop=None,
    wrong_declaration=None,
    target=100,
    rounds=100,
    turn_limit=50,
)
_COMMON = replace(
    _CLASSIC,
    decks=2,
    cut_joker=True,
    long_sets=True,
    take_jokers=False,
    min_points=2,
    deal_show=True,
    first_drop=20,
    middle_drop=40,
    wrong_declaration=80,
    target=None,
)
_ROWS = {
    Variant.CLASSIC: _Row(Scoring.COLLECT, _CLASSIC, most_seats=4, on_timeout=OnTimeout.FORFEIT),
    Variant.POINTS: _Row(Scoring.TRANSFER, replace(_COMMON, rounds=1)),
    Variant.DEALS: _Row(
        Scoring.TRANSFER, replace(_COMMON, rounds=2, first_drop=None, middle_drop=None)
    ),
    Variant.POOL101: _Row(Scoring.POOL, replace(_COMMON, target=101)),
    Variant.POOL201: _Row(
        Scoring.POOL, replace(_COMMON, target=201, first_drop=25, middle_drop=50)
    ),
}

FEWEST_SEATS = 2
MOST_SEATS = max(variant.most_seats for variant in Variant)
MOST_SEATS_FOR_ONE_DECK = 3
RANGES = {
    "decks": (1, MOST_DECKS),
    "max_points": (1, 130),
    "min_points": (0, 130),
    "first_drop": (0, 130),
    "middle_drop": (0, 130),
    "wrong_declaration": (0, 130),
    "target": (1, 1000),
    "rounds": (1, 100),
    "turn_limit": (1, 200),
}


class BadRulesError(ValueError):
    """No match can be played this way. `field` is `seats`, or like `rules.target`."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


def rules_for(
    variant: Variant, seats: int = FEWEST_SEATS, overrides: Mapping[str, int | None] | None = None
) -> Rules:
    """The variant's defaults with the overrides on top. Raises BadRulesError."""
    rules = _ROWS[variant].rules
    if seats > MOST_SEATS_FOR_ONE_DECK:
        rules = replace(rules, decks=MOST_DECKS)
    rules = replace(rules, **(overrides or {}))
    check_rules(variant, seats, rules)
    return rules


def check_rules(variant: Variant, seats: int, rules: Rules) -> None:
    """Raise BadRulesError for the first option that is out of range or at odds with another."""
    if not FEWEST_SEATS <= seats <= variant.most_seats:
        message = f"{variant} has {FEWEST_SEATS} to {variant.most_seats} seats."
        raise BadRulesError("seats", message)
    for option, (least, most) in RANGES.items():
        value = getattr(rules, option)
        if value is not None and not least <= value <= most:
            raise BadRulesError(f"rules.{option}", f"This must be from {least} to {most}.")
    if rules.decks == 1 and seats > MOST_SEATS_FOR_ONE_DECK:
        message = f"One deck serves at most {MOST_SEATS_FOR_ONE_DECK} seats."
        raise BadRulesError("rules.decks", message)
    if (rules.first_drop is None) != (rules.middle_drop is None):
        missing = "first_drop" if rules.first_drop is None else "middle_drop"
        raise BadRulesError(f"rules.{missing}", "Both drops are null, or neither.")
    if variant.scoring is Scoring.POOL and rules.target is None:
        raise BadRulesError("rules.target", "A pool needs a target.")
