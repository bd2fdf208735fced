from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.moves import (
    RESTART,
    UNDO,
    IllegalMove,
    Move,
    format_move,
    pack_moves,
    parse_move,
    unpack_moves,
)
from games.engine.variants import VARIANTS
from tests.engine.boards import dealt, every_variant
from tests.support.refusals import raises_saying

KLONDIKE = VARIANTS["klondike"]


@every_variant
def test_every_move_survives_being_written_and_being_stored(variant):
    piles = range(len(variant.piles))
    moves = [UNDO, RESTART, *(Move(a, b, n) for a in piles for b in piles for n in (1, 13))]
    assert [parse_move(variant, format_move(variant, move)) for move in moves] == moves
    assert unpack_moves(pack_moves(moves)) == moves


def test_the_stored_form_of_moves_never_changes():
    moves = [parse_move(KLONDIKE, text) for text in ("t1>t4x3", "undo", "restart")]
    assert pack_moves(moves).hex() == "7310f0ffe0fb"


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        (" T3 > U1\r\n", "t3>u1"),
        ("ｔ１＞ｔ４Ｘ３", "t1>t4x3"),
        ("t1>t2x1", "t1>t2"),
        ("Undo", "undo"),
    ],
)
def test_a_move_may_be_typed_loosely(typed, clean):
    assert format_move(KLONDIKE, parse_move(KLONDIKE, typed)) == clean


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("", "not a move"), ("t1-t2", "not a move"), ("t1>t8", "no pile t8"), ("t1>t2x14", "1 to 13")],
)
def test_a_malformed_move_names_its_cause(typed, cause):
    with raises_saying(IllegalMove, cause):
        parse_move(KLONDIKE, typed)


pieces = st.sampled_from([*KLONDIKE.index_of, ">", "x", "0", "13", "٣", " ", "undo"])
near_moves = st.builds("{}>{}{}{}".format, pieces, pieces, st.sampled_from(["", "x"]), pieces)


@settings(max_examples=300)
@given(st.text() | near_moves | st.lists(pieces).map("".join))
def test_any_text_is_played_or_refused(text):
    game = dealt("klondike")
    with suppress(IllegalMove):
        game.play(parse_move(KLONDIKE, text))
    assert len(b"".join(game.piles)) == 52
