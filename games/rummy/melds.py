"""Which meld, if any, a group of cards is."""

from collections.abc import Sequence
from enum import StrEnum

from games.rummy.cards import ACE_HIGH, ACE_LOW, JOKER, Card, Rank, Suit

SHORTEST_MELD = 3


class Kind(StrEnum):
    PURE_RUN = "pure_run"
    RUN = "run"
    SET = "set"


def kind_of(
    group: Sequence[Card], wild_rank: Rank | None = None, *, long_sets: bool = False
) -> Kind | None:
    """The first kind that the group fits, whatever the order of its cards."""
    if len(group) < SHORTEST_MELD:
        return None
    naturals = [card for card in group if card.rank and card.rank is not wild_rank]
    if not naturals or _all_share_a_suit(naturals):
        if JOKER not in group and _all_share_a_suit(group) and _fit_a_run(group, len(group)):
            return Kind.PURE_RUN
        return Kind.RUN if not naturals or _fit_a_run(naturals, len(group)) else None
    if _fit_a_set(naturals) and (long_sets or len(group) <= len(Suit)):
        return Kind.SET
    return None


def _all_share_a_suit(cards: Sequence[Card]) -> bool:
    suit = cards[0].suit
    return cards[-1].suit is suit and all(card.suit is suit for card in cards)


def _fit_a_run(cards: Sequence[Card], length: int) -> bool:
    numbers = sorted({card.number for card in cards})
    if len(numbers) < len(cards):
        return False
    if numbers[-1] - numbers[0] < length:
        return True
    return numbers[0] == ACE_LOW and ACE_HIGH - numbers[1] < length


def _fit_a_set(cards: Sequence[Card]) -> bool:
    rank = cards[0].rank
    return all(card.rank is rank for card in cards) and len(set(cards)) == len(cards)
