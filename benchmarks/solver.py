"""Times the solver on hands that it has not seen, starting from empty tables."""

import random
import resource
import statistics
import time
from collections.abc import Callable

from games.rummy.cards import DECK, SUITED, Cards, Rank, without
from games.rummy.distance import prospect
from games.rummy.solver import arrange, arrange_with_discard, least_points

Hand = tuple[Cards, Rank | None]
HANDS = 20_000
chance = random.Random(0)


def one_deck(size: int) -> Hand:
    return tuple(chance.sample(DECK, size)), None


def two_decks(size: int) -> Hand:
    return tuple(chance.sample(DECK * 2, size)), chance.choice(list(Rank))


def many_jokers(size: int) -> Hand:
    wild_rank, count = chance.choice(list(Rank)), chance.randint(3, 8)
    jokers = [card for card in DECK * 2 if card.is_joker(wild_rank)]
    naturals = [card for card in SUITED * 2 if not card.is_joker(wild_rank)]
    return (*chance.sample(jokers, count), *chance.sample(naturals, size - count)), wild_rank


def played(size: int) -> Hand:
    """Two decks and a wild rank, after six turns of keeping the cheapest hand."""
    drawn, wild_rank = two_decks(size + 6)
    hand = drawn[:13]
    for card in drawn[13:19]:
        hand = without((*hand, card), arrange_with_discard((*hand, card), wild_rank)[0])
    return hand + drawn[19:], wild_rank


def measure(solve: Callable[[Cards, Rank | None], object], hands: list[Hand]) -> str:
    micros = []
    for hand in hands:
        began = time.perf_counter()
        solve(*hand)
        micros.append((time.perf_counter() - began) * 1e6)
    return f"{statistics.fmean(micros):.0f} / {statistics.quantiles(micros, n=100)[-1]:.0f}"


def main() -> None:
    print("Mean / p99, in microseconds.")
    print("| Hands | Arrangement | Points alone | Discard from 14 | Distance and outs |")
    for deal in (one_deck, two_decks, many_jokers, played):
        cells = [
            measure(solve, [deal(size) for _ in range(count)])
            for solve, size, count in (
                (arrange, 13, HANDS),
                (least_points, 13, HANDS // 4),
                (arrange_with_discard, 14, HANDS // 4),
                (prospect, 13, HANDS // 10),
            )
        ]
        print(f"| {deal.__name__.replace('_', ' ')} | {' | '.join(cells)} |", flush=True)
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    main()
