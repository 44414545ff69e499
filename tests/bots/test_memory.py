from collections import Counter

from games.bots.position import Position
from games.rummy.moves import Discard, Draw, Source
from games.rummy.play import start
from games.rummy.rules import Variant, rules_for
from tests.bots.support import first_round, seen_in
from tests.rummy.tables import shuffler_for


def test_live_cards_are_the_stock_and_the_unknown_cards_of_others():
    def hoarder(view, events):
        """Takes every third open card, throws its oldest card, and never wins."""
        if view.you.drawn:
            return Discard(view.you.seat, view.you.hand[0])
        return Draw(view.you.seat, Source.DISCARD if len(events) % 9 < 3 else Source.STOCK)

    shuffler, rules = (
        shuffler_for(3),
        rules_for(Variant.CLASSIC, 3, {"cut_joker": True, "turn_limit": 12}),
    )
    step = start(Variant.CLASSIC, rules, Variant.CLASSIC.on_timeout, shuffler)
    for match, events, move in first_round(hoarder, step, shuffler):
        round, memory = match.round, Position(*seen_in(match, events)).memory
        unknown = Counter(round.stock)
        for seat in {0, 1, 2} - {move.seat}:
            assert Counter(memory.holds[seat]) <= Counter(round.hands[seat].cards)
            unknown += Counter(round.hands[seat].cards) - Counter(memory.holds[seat])
        if round.reshuffles:
            assert Counter(round.stock) <= memory.live <= unknown
        else:
            assert memory.live == unknown
    assert round.reshuffles
    assert any(memory.holds.values())
