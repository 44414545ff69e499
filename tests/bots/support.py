from games.rummy.events import DealtAll
from games.rummy.play import play
from games.rummy.view import event_for, view_for


def seen_at(table, events=()):
    """What the seat on turn at a `Table` knows, with its cards taken as the deal."""
    round, seat = table.round, table.round.turn
    hands = {each: hand.cards for each, hand in round.hands.items()}
    opened = round.discards[0] if round.discards else round.drawn
    dealt = DealtAll(1, opened, round.cut, round.wild_rank, len(round.stock), hands)
    return view_for(table.match, seat), [event_for(each, seat) for each in (dealt, *events)]


def seen_in(match, events):
    seat = match.round.turn
    return view_for(match, seat), [event_for(event, seat) for event in events]


def first_round(bot, step, shuffler):
    """Each state in which the bot moves, for every seat, with the events so far and its move."""
    match, events = step
    while match.last_result is None:
        move = bot(*seen_in(match, events))
        yield match, events, move
        match, happened = play(match, move, shuffler)
        events += happened
