import json
import random
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.records import MAX_RECORD_BYTES, BadMoveInRecord, read_record, write_record
from games.errors import OperatorError, Refusal
from tests.engine.boards import dealt, every_variant, state, wander
from tests.support.refusals import raises_saying


def record(**changes):
    game = dealt("box-kite")
    fields = write_record(game.variant, "test", game.opening) | changes
    return {name: value for name, value in fields.items() if value is not None}


def read(fields):
    return read_record(json.dumps(fields).encode())


@pytest.mark.parametrize("left_out", ["seed", "piles", "fingerprint"])
@every_variant
def test_a_record_replays_to_the_same_position_from_its_seed_or_its_piles(variant, left_out):
    game = dealt(variant.slug)
    fields = write_record(variant, "test", game.opening, list(wander(game, random.Random(1), 15)))
    del fields[left_out]
    assert state(read(fields).replay()) == state(game)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_record_saved_on_windows_in_any_case_reads_the_same(encoding):
    text = json.dumps(record(), indent=2).upper().replace("\n", "\r\n")
    assert read_record(text.encode(encoding)).opening == dealt("box-kite").opening


PILES = record()["piles"]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ([], "JSON object"),
        (record(variant="spider"), "Unknown variant"),
        (record(seed=None, piles=None), 'needs a "seed" or "piles"'),
        (record(seed=7), '"seed" must be text'),
        (record(seed="other"), "t1 is not what seed 'other' deals"),
        (record(fingerprint="00"), "fingerprint"),
        (record(moves="t1>t2"), '"moves" must be a list'),
        (record(piles=PILES | {"t13": []}), "no pile 't13'"),
        (record(piles=PILES | {"t2": None}), "t2 must be given"),
        (record(piles=PILES | {"t2": ["AC"]}), "t2 has 1 cards"),
        (record(piles=PILES | {"t2": ["AC", "?"]}), "Pile t2, card 2"),
        (record(piles=PILES | {"u1": ["AD"], "u2": ["AC"]}), "u1 must start with AC"),
        (record(piles=PILES | {"t2": PILES["t1"]}), "2 of each card"),
    ],
)
def test_a_bad_record_names_its_cause(fields, cause):
    with raises_saying((Refusal, OperatorError), cause):
        read(fields)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'{\n"variant": }', "line 2, column 12"),
        (b"{}\n{}", "one record only"),
        (b'{"seed": "a", "Seed": "b"}', "given twice"),
        (b"\xff\xff\xff", "Not readable"),
        (b"[" * 100_000, "Not readable"),
        (b" " * (MAX_RECORD_BYTES + 1), "at most"),
    ],
    ids=["broken", "two records", "repeated key", "not text", "deep", "long"],
)
def test_a_bad_file_names_its_cause(data, cause):
    with raises_saying((Refusal, OperatorError), cause):
        read_record(data)


@pytest.mark.parametrize("bad", ["undo", "t1>t1", "nonsense", 7])
def test_a_bad_move_is_counted_from_one(bad):
    with pytest.raises(BadMoveInRecord) as caught:
        read(record(moves=["restart", bad, "also bad"])).replay()
    assert caught.value.at == 2


texts = st.text(st.characters(), max_size=8) | st.sampled_from(["AC", "t1>t2", "undo", "klondike"])
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | texts,
    lambda inner: st.lists(inner) | st.dictionaries(texts, inner),
    max_leaves=5,
)
damaged_fields = st.builds(lambda k, v: record(**{k: v}), st.sampled_from([*record()]), values)
damaged_piles = st.builds(
    lambda k, v: record(piles=PILES | {k: v}), st.sampled_from([*PILES]), values
)


@settings(max_examples=250)
@given(st.binary() | (damaged_fields | damaged_piles).map(lambda each: json.dumps(each).encode()))
def test_any_file_is_replayed_or_refused(data):
    with suppress(Refusal, OperatorError):
        game = read_record(data).replay()
        assert len(b"".join(game.piles)) == game.variant.cards
