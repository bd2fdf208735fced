"""Moves, as written (`t3>u1`) and as stored (16 bits)."""

import re
import struct
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from games.engine.variant import Variant
from games.errors import Refusal
from games.typed_text import quote, squeeze


class IllegalMove(Refusal):
    """The move is malformed, or the rules forbid it here."""


class Move(NamedTuple):
    source: int
    target: int
    cards: int = 1
    """The length of a run. A draw or a redeal counts as 1, however many cards it turns."""

    @property
    def takes_back(self) -> bool:
        """Whether it is an undo or a restart."""
        return self.source >= _BACK_TO

    @property
    def keeps(self) -> int | None:
        """For a restart, how many moves it leaves standing."""
        if self.source == _BACK_TO:
            return self.target << 4 | self.cards
        return 0 if self == RESTART else None


UNDO = Move(63, 63, 0)
RESTART = Move(62, 62, 0)
_BACK_TO = 61
"""Marks a restart that stops at a head start. The rest of the move holds where, up to 1023, so a
log can be read without knowing more."""

_WORDS = {"undo": UNDO, "restart": RESTART}
_NOTATION = re.compile(r"([a-z0-9]{1,12})>([a-z0-9]{1,12}?)(?:x([0-9]{1,4}))?")
_LONGEST_RUN = 13


@lru_cache(maxsize=8192)
def parse_move(variant: Variant, text: str) -> Move:
    written = squeeze(text)
    if written in _WORDS:
        return _WORDS[written]
    match = _NOTATION.fullmatch(written)
    if match is None:
        raise IllegalMove("not_a_move", text=quote(text))
    source, target, cards = match[1], match[2], int(match[3] or 1)
    for name in (source, target):
        if name not in variant.index_of:
            raise IllegalMove("no_such_pile", variant=variant.name, pile=name)
    if not 1 <= cards <= _LONGEST_RUN:
        raise IllegalMove("run_length", most=_LONGEST_RUN)
    return Move(variant.index_of[source], variant.index_of[target], cards)


@lru_cache(maxsize=8192)
def format_move(variant: Variant, move: Move) -> str:
    if move.takes_back:
        return "undo" if move == UNDO else "restart"
    run = f"x{move.cards}" if move.cards > 1 else ""
    return f"{variant.piles[move.source].name}>{variant.piles[move.target].name}{run}"


def stopping_at(head_start_moves: int, move: Move) -> Move:
    """The move as it is played and stored in a game with that head start."""
    if move == RESTART and head_start_moves:
        return Move(_BACK_TO, *divmod(head_start_moves, 16))
    return move


def kept_moves(log: Iterable[Move]) -> dict[int, Move]:
    """The moves that no undo or restart took back, by their index in the log."""
    kept: dict[int, Move] = {}
    for index, move in enumerate(log):
        if not move.takes_back:
            kept[index] = move
        elif (keeps := move.keeps) is None:
            kept.popitem()
        else:
            while len(kept) > keeps:
                kept.popitem()
    return kept


def encode_move(move: Move) -> int:
    return move.source << 10 | move.target << 4 | move.cards


@lru_cache(maxsize=8192)
def decode_move(code: int) -> Move:
    return Move(code >> 10, code >> 4 & 63, code & 15)


def pack_moves(moves: Iterable[Move]) -> bytes:
    return b"".join(struct.pack("<H", encode_move(move)) for move in moves)


def unpack_moves(packed: bytes) -> list[Move]:
    return [decode_move(code) for (code,) in struct.iter_unpack("<H", packed)]
