"""Which moves the rules allow."""

from enum import StrEnum
from itertools import chain

from games.rummy.cards import without
from games.rummy.hands import Arrangement, judge
from games.rummy.match import Match
from games.rummy.moves import (
    Declare,
    Discard,
    Draw,
    Drop,
    IllegalMoveError,
    Move,
    Refusal,
    Resign,
    Source,
)
from games.rummy.round import Phase
from games.rummy.solver import arrange


class Action(StrEnum):
    DRAW_STOCK = "draw_stock"
    DRAW_DISCARD = "draw_discard"
    DISCARD = "discard"
    DECLARE = "declare"
    DROP = "drop"
    RESIGN = "resign"


def actions_of(match: Match, seat: int) -> tuple[Action, ...]:
    """What a seat may try now. This never tells whether its hand is complete."""
    if match.is_over or seat not in match.remaining:
        return ()
    if seat != match.round.turn:
        return (Action.RESIGN,)
    if match.round.phase is Phase.DISCARD:
        return (Action.DISCARD, Action.DECLARE, Action.RESIGN)
    allowed = {
        Action.DRAW_STOCK: True,
        Action.DRAW_DISCARD: _is_open_card_drawable(match),
        Action.DROP: match.rules.first_drop is not None,
        Action.RESIGN: True,
    }
    return tuple(action for action, is_allowed in allowed.items() if is_allowed)


def check_move(match: Match, move: Move) -> None:
    """Raise IllegalMoveError with the first refusal that applies."""
    _check_turn(match, move)
    match move:
        case Draw(source=Source.DISCARD) if not _is_open_card_drawable(match):
            message = "A joker on the pile can be taken only in the round's first turn."
            raise IllegalMoveError(Refusal.JOKER_NOT_DRAWABLE, message)
        case Drop() if match.rules.first_drop is None:
            raise IllegalMoveError(Refusal.DROP_NOT_ALLOWED, "This match has no dropping.")
        case Discard() | Declare() if move.card not in match.round.hand.cards:
            raise IllegalMoveError(Refusal.CARD_NOT_IN_HAND, f"You hold no {move.card}.")


def judge_declaration(match: Match, move: Declare) -> Arrangement:
    """The hand as declared. Raises IllegalMoveError where the rules refuse it at no cost."""
    kept, wild_rank = without(match.round.hand.cards, move.card), match.round.wild_rank
    if move.groups is None:
        declared = arrange(kept, wild_rank)
    elif sorted(chain(*move.groups)) == sorted(kept):
        groups = [group for group in move.groups if group]
        declared = judge(groups, wild_rank, long_sets=match.rules.long_sets)
    else:
        message = "The groups must hold exactly the 13 cards that remain after the discard."
        raise IllegalMoveError(Refusal.INVALID_DECLARATION, message)
    if declared.flaw and match.rules.wrong_declaration is None:
        raise IllegalMoveError(Refusal.INVALID_DECLARATION, declared.flaw)
    return declared


def _check_turn(match: Match, move: Move) -> None:
    if match.is_over:
        raise IllegalMoveError(Refusal.MATCH_NOT_ACTIVE, "The match is over.")
    if move.seat not in match.remaining:
        raise IllegalMoveError(Refusal.NOT_YOUR_TURN, "This seat is out of the match.")
    if move.seat != match.round.turn and not isinstance(move, Resign):
        raise IllegalMoveError(Refusal.NOT_YOUR_TURN, "It is another seat's turn.")
    if isinstance(move, Draw | Drop) and match.round.phase is Phase.DISCARD:
        raise IllegalMoveError(Refusal.WRONG_PHASE, "You have drawn: now discard or declare.")
    if isinstance(move, Discard | Declare) and match.round.phase is Phase.DRAW:
        raise IllegalMoveError(Refusal.WRONG_PHASE, "Draw a card first.")


def _is_open_card_drawable(match: Match) -> bool:
    round = match.round
    if match.rules.take_jokers or round.turns_played == 0:
        return True
    return not round.discards[-1].is_joker(round.wild_rank)
