"""The melds that a hand could make, in a form that is quick to search.

A *tally* is a multiset of cards in one integer: three bits count each natural card, and the bits
above them count jokers. Taking a meld out of a hand is one subtraction. If a card was lacking, the
borrow shows in `OVERDRAWN`.

No run of six or more is listed, as it is two shorter runs. No meld takes more jokers than it
needs, as spare jokers cost nothing and can always lengthen the second run. So `long_sets` never
changes what a hand is worth.
"""

from collections.abc import Iterable
from functools import cache
from itertools import combinations
from typing import NamedTuple

from games.rummy.cards import ACE_HIGH, ACE_LOW, JOKER, SUITED, Card, Cards, Rank, Suit, points_of
from games.rummy.melds import SHORTEST_MELD

LONGEST_RUN = 2 * SHORTEST_MELD - 1
MOST_MELDS = 4

ONE = {card: 1 << 3 * index for index, card in enumerate((*SUITED, JOKER))}
ONE_JOKER = ONE[JOKER]
OVERDRAWN = sum(4 * ONE[card] for card in SUITED) + 64 * ONE_JOKER

# A *board* has a bit for each card held: 32 bits a suit, by number, with the ace at both ends.
# The empty bits keep a run from reaching into the next suit.
_LANE = 32
AT = {
    _LANE * list(Suit).index(suit) + number: card
    for suit in Suit
    for card in SUITED
    if card.suit is suit
    for number in ((ACE_LOW, ACE_HIGH) if card.rank is Rank.ACE else (card.number,))
}
BITS = {card: sum(1 << at for at in AT if AT[at] is card) for card in ONE}
_ALL_SUITS = sum(1 << _LANE * lane for lane in range(len(Suit)))
_RANKS = (1 << ACE_HIGH) - 1
_WINDOW = (1 << LONGEST_RUN) - 1


class Candidate(NamedTuple):
    points: int
    tally: int
    is_run: bool
    places: Cards  # the meld's cards in order, with JOKER where any joker will do


JOKERS_ALONE = Candidate(0, SHORTEST_MELD * ONE_JOKER, True, (JOKER,) * SHORTEST_MELD)


def board_of(cards: Iterable[Card]) -> int:
    board = 0
    for card in cards:
        board |= BITS[card]
    return board


def tally_of(cards: Iterable[Card], wild_rank: Rank | None) -> int:
    return sum([ONE_JOKER if card.rank is wild_rank else ONE[card] for card in cards])


def pure_runs(hand: Cards, wild_rank: Rank | None) -> list[Candidate]:
    """The hand's pure runs. A wild card in one uses up a joker."""
    board = board_of(hand)
    starts, length = board & board >> 1 & board >> 2, SHORTEST_MELD
    runs = []
    while starts and length <= LONGEST_RUN:
        runs += [_pure_run(start, length, wild_rank) for start in positions(starts)]
        starts, length = starts & board >> length, length + 1
    return runs


def melds(naturals: Iterable[Card], jokers: int) -> list[Candidate]:
    """Every meld that needs no more jokers than there are, dearest first."""
    board, jokers = board_of(naturals), min(jokers, SHORTEST_MELD)
    found = [JOKERS_ALONE] if jokers == SHORTEST_MELD else []
    # With fewer than two jokers, a run's lowest card has another within two places.
    starts = board if jokers > 1 else board & (board >> 1 | board >> 2)
    for start in positions(starts):
        found += _runs_from(start, board >> start & _WINDOW, jokers)
    paired = board & (board >> _LANE | board >> 2 * _LANE | board >> 3 * _LANE)
    for number in positions((paired | paired >> _LANE | paired >> 2 * _LANE) & _RANKS):
        found += _sets_among(board & _ALL_SUITS << number, jokers)
    found.sort(reverse=True)
    return found


def positions(board: int) -> list[int]:
    """The bits that are set, highest first."""
    found = []
    while board:
        found.append(at := board.bit_length() - 1)
        board ^= 1 << at
    return found


# These three tables fill as they are used, to a few thousand entries in all.


@cache
def _pure_run(start: int, length: int, wild_rank: Rank | None) -> Candidate:
    run = tuple(AT[at] for at in range(start, start + length))
    return Candidate(points_of(run, wild_rank), tally_of(run, wild_rank), True, run)


@cache
def _runs_from(start: int, window: int, jokers: int) -> tuple[Candidate, ...]:
    """The runs whose lowest natural card is at `start`, given which of the next cards are held."""
    runs = []
    for chosen in range(1, window + 1, 2):
        length = max(chosen.bit_length(), SHORTEST_MELD)
        if chosen & window == chosen and length - chosen.bit_count() <= jokers:
            places = [AT[start + step] if chosen >> step & 1 else JOKER for step in range(length)]
            if (past_the_ace := start % _LANE + length - 1 - ACE_HIGH) > 0:
                places = places[-past_the_ace:] + places[:-past_the_ace]
            runs.append(_candidate(tuple(places), is_run=True))
    return tuple(runs)


@cache
def _sets_among(board: int, jokers: int) -> tuple[Candidate, ...]:
    held = [AT[at] for at in reversed(positions(board))]
    # One card with two jokers is listed as a run.
    return tuple(
        _candidate(chosen + (JOKER,) * (SHORTEST_MELD - size), is_run=False)
        for size in range(2 if jokers else SHORTEST_MELD, len(held) + 1)
        for chosen in combinations(held, size)
    )


def _candidate(places: Cards, *, is_run: bool) -> Candidate:
    return Candidate(points_of(places, None), tally_of(places, None), is_run, places)
