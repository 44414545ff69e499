"""The deal, worked out again from the published formulas."""

import hashlib
import hmac

from games.rummy.cards import cards, parse_card, wild_rank_of
from games.rummy.events import Reshuffled, TurnStarted
from games.rummy.play import start
from games.rummy.rules import Variant, rules_for
from games.rummy.shuffle import Shuffler, commitment_to
from tests.rummy.tables import COMPLETE, OWES_10, OWES_25, OWES_94, Table

SEED = bytes(range(32))
PACK = [rank + suit for suit in "SHDC" for rank in "A23456789TJQK"] + ["JK", "JK"]


def key(shuffler, label):
    message = label + ":" + ",".join(shuffler.entropy)
    return hmac.new(shuffler.seed, message.encode(), hashlib.sha256).digest()


def shuffled(shuffler, pile, round, n):
    keyed = [(key(shuffler, f"{round}:{n}:{i}"), card) for i, card in enumerate(pile)]
    return tuple(card for _, card in sorted(keyed))


def first_round(variant, shuffler):
    rules = rules_for(variant, len(shuffler.entropy))
    return start(variant, rules, variant.on_timeout, shuffler).match.round


def test_the_commitment_is_the_digest_of_the_raw_seed():
    assert commitment_to(SEED) == hashlib.sha256(SEED).hexdigest()


def test_seats_take_13_cards_each_then_one_card_opens_the_pile():
    shuffler = Shuffler(SEED, ("", "abc"))
    pack, round = shuffled(shuffler, PACK, 1, 0), first_round(Variant.CLASSIC, shuffler)
    assert [hand.cards for hand in round.hands.values()] == [pack[:13], pack[13:26]]
    assert (round.cut, round.wild_rank) == (None, None)
    assert (round.discards, round.stock) == (pack[26:27], pack[27:])


def test_the_cut_comes_before_the_open_card_and_stays_out_of_play():
    shuffler = Shuffler(SEED, ("a", "b", "c"))
    pack, round = shuffled(shuffler, PACK * 2, 1, 0), first_round(Variant.POINTS, shuffler)
    assert (round.cut, round.discards, round.stock) == (pack[39], pack[40:41], pack[41:])


def test_the_cut_names_the_wild_rank_and_a_printed_joker_names_aces():
    assert [wild_rank_of(parse_card(cut)) for cut in ("7H", "JK")] == ["7", "A"]


def test_the_key_first_picks_the_starter():
    shufflers = [Shuffler(SEED, ("", "", str(entropy))) for entropy in range(20)]
    starters = [first_round(Variant.CLASSIC, each).turn for each in shufflers]
    assert starters == [int(key(each, "first").hex(), 16) % 3 for each in shufflers]
    assert set(starters) == {0, 1, 2}


def test_the_next_seat_still_in_the_match_starts_a_round_that_skips_those_who_left():
    table = Table(COMPLETE, OWES_25, OWES_10).resign(1).go_out()
    pack = shuffled(table.shuffler, PACK, 2, 0)
    assert (table.round.number, table.round.turn) == (2, 2)
    assert {seat: hand.cards for seat, hand in table.round.hands.items()} == {
        0: pack[:13],
        2: pack[13:26],
    }


def test_the_starter_follows_the_last_starter_and_not_the_winner():
    assert Table(OWES_25, COMPLETE, OWES_10).pass_turns().go_out().round.turn == 1


def test_an_empty_stock_is_remade_from_all_discards_but_the_top_one():
    table = Table(OWES_25, OWES_94, stock="8S", discards="2S 3S 4S 5S").draw()
    assert table.round.stock == ()
    table.discard("JH")
    stock = shuffled(table.shuffler, cards("2S 3S 4S 5S"), 1, 1)
    assert (table.round.stock, table.round.discards) == (stock, ("JH",))
    assert table.events[-2:] == (Reshuffled(4), TurnStarted(1))
    table.pass_turns(4)
    assert table.round.stock == shuffled(table.shuffler, ("JH", *stock[:3]), 1, 2)


def test_a_shuffler_does_not_print_its_seed():
    assert "seed" not in repr(Shuffler(SEED, ("", "")))
