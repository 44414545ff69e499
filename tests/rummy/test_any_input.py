"""Whatever is given as a card or a record gets a verdict, and never a crash."""

import json
from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.rummy import record as records
from games.rummy.cards import DECK, Rank, parse_card, parse_rank
from games.rummy.codec import to_data
from games.rummy.events import RoundEnded
from games.rummy.play import play, start
from games.rummy.record import BadRecordError, Record, parse_record, verify
from games.rummy.rules import Variant, rules_for
from games.rummy.shuffle import SEED_BYTES, Shuffler, commitment_to
from tests.rummy.tables import random_move, random_start

seeded = settings(max_examples=100, derandomize=True, database=None, deadline=None)

TYPED = st.lists(st.sampled_from([*"A29T10JKjkSh♠♡ \t\0\ufe0f\ud800ſ１", "joker"]), max_size=4)
WORDS = ["draw", "discard", "declare", "drop", "resign", "timeout", "stock", "set", "pure_run"]
VALUES = st.recursive(
    st.sampled_from([None, True, 1.5, float("nan"), 2**63, -(10**30), "", "\ud800", "JK", "AS"])
    | st.integers(-2, 7)
    | st.sampled_from([*WORDS, *map(str, Variant)]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.just("type"), inner),
    max_leaves=4,
)


@seeded
@given(TYPED.map("".join) | st.text())
@pytest.mark.parametrize(("parse", "known"), [(parse_card, DECK), (parse_rank, tuple(Rank))])
def test_any_text_is_read_or_refused_in_a_short_sentence(parse, known, text):
    try:
        outcome = parse(text)
    except ValueError as error:
        outcome = error
    if isinstance(outcome, ValueError):
        assert len(str(outcome).encode()) < 200
    else:
        assert outcome in known
        assert parse(str(outcome)) is outcome


@cache
def real_record(variant):
    step, _, chance = random_start(variant, 0)
    seats, on_timeout = len(step.match.seats), step.match.on_timeout
    rules = rules_for(variant, seats, {"rounds": min(2, step.match.rules.rounds), "turn_limit": 2})
    seed, entropy = chance.randbytes(SEED_BYTES), ("abc",) * seats
    shuffler = Shuffler(seed, entropy)
    match, moves, rounds = start(variant, rules, on_timeout, shuffler).match, [], []
    while not match.is_over:
        moves.append(random_move(match, chance))
        step = play(match, moves[-1], shuffler)
        match = step.match
        rounds += [event.result for event in step.events if isinstance(event, RoundEnded)]
    fair = (seed.hex(), commitment_to(seed), entropy)
    played = (moves, rounds, match.scores, match.places)
    return json.dumps(to_data(Record(1, variant, rules, on_timeout, *fair, *played)))


def verdict(content):
    """None for a good record, else what is wrong with it: a line that can be printed."""
    try:
        verify(
            parse_record(content if isinstance(content, bytes) else json.dumps(content).encode())
        )
    except BadRecordError as error:
        complaint = str(error)
    else:
        return None
    assert 0 < len(complaint.encode()) < 2000
    return complaint


@pytest.mark.parametrize("variant", Variant)
def test_the_records_are_good_before_they_are_damaged(variant):
    assert verdict(real_record(variant).encode()) is None


def places_in(value):
    """Each (container, key) in it."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places_in(value[key])


@settings(seeded, max_examples=300)
@given(st.sampled_from(Variant), st.integers().map(Random), VALUES)
def test_any_change_to_a_record_gets_a_verdict_and_never_another_result(variant, chance, value):
    record, real = (json.loads(real_record(variant)) for _ in range(2))
    part = chance.choice([*record, *["rules", "moves", "rounds"] * 4])
    holder, key = chance.choice([(record, part), *places_in(record[part])])
    match chance.choice(["replace", "replace", "remove", "repeat"]):
        case "remove":
            del holder[key]
        case "repeat" if isinstance(holder, list):
            holder[key:key] = [holder[key]] * chance.choice([1, 300])
        case _:
            holder[key] = value
    if verdict(record) is None:
        assert (record["scores"], record.get("places")) == (real["scores"], real["places"])


@seeded
@given(st.integers(0, 10_000), st.binary(max_size=4), st.integers(0, 4) | st.just(10_000))
def test_any_damage_to_a_records_bytes_gets_a_verdict(at, patch, cut):
    content = real_record(Variant.POINTS).encode()
    at %= len(content)
    damaged = content[:at] + patch + content[at + cut :]
    assert verdict(damaged) or json.loads(damaged)["scores"] == json.loads(content)["scores"]


@pytest.mark.parametrize("content", [b"", b"[" * 100_000, b"9" * 100_000, b"\xff\xfe{", b"null"])
def test_what_is_no_record_is_called_so(content):
    assert verdict(content).startswith("This is no record")


@pytest.mark.parametrize("field", ["commitment", "seed", "variant", "scores", "entropy", "rounds"])
def test_a_huge_field_gets_a_short_complaint(field):
    record = json.loads(real_record(Variant.POINTS))
    assert verdict(record | {field: record[field] * 2000})


def test_a_lone_surrogate_is_refused():
    record = json.loads(real_record(Variant.POINTS))
    assert verdict(record | {"commitment": "\ud800"}).startswith("This is no record")


def test_replaying_stops_with_the_match_however_many_moves_follow(monkeypatch):
    record, played = json.loads(real_record(Variant.POINTS)), []
    monkeypatch.setattr(records, "play", lambda *move: played.append(move) or play(*move))
    assert "match_not_active" in verdict(record | {"moves": record["moves"] * 1000})
    assert len(played) == len(record["moves"]) + 1
