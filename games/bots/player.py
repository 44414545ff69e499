"""What every bot has in common."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from games.bots.position import Position
from games.rummy.cards import Card
from games.rummy.events import SeenEvent
from games.rummy.moves import Declare, Discard, Draw, Drop, Move, Source
from games.rummy.solver import winning_discard
from games.rummy.view import View


class Player(ABC):
    """Declares whenever it can. It keeps no state: the same view and events give the same move."""

    def __call__(self, view: View, events: Sequence[SeenEvent]) -> Move:
        """Takes the view of the seat whose turn it is, and the round's events as it saw them."""
        return self.move(Position(view, events))

    def move(self, position: Position) -> Move:
        if position.drawn is not None:
            if card := winning_discard(position.hand, position.wild_rank):
                return Declare(position.seat, card)
            return Discard(position.seat, self.discard(position))
        if position.may_drop and self.drops(position):
            return Drop(position.seat)
        takes = position.open_card is not None and self.takes(position, position.open_card)
        return Draw(position.seat, Source.DISCARD if takes else Source.STOCK)

    def drops(self, position: Position) -> bool:
        return False

    def takes(self, position: Position, card: Card) -> bool:
        """Whether to take the open card."""
        return position.is_brought_nearer_by(card)

    @abstractmethod
    def discard(self, position: Position) -> Card:
        """The card to throw from 14 that can't be declared."""
