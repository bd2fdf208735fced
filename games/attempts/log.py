"""An attempt's log, and what can be read from it.

An entry is six bytes, little-endian: the move's code, then its time in milliseconds.
"""

import struct
from collections.abc import Iterator

from games.deals.models import Deal
from games.engine.game import Game
from games.engine.moves import Move, decode_move, encode_move

_ENTRY = struct.Struct("<HI")
ENTRY_BYTES = _ENTRY.size

Timeline = list[tuple[int, int]]
"""The time and the number of cards banked: at the start, then at each change."""


def pack_entry(move: Move, ms: int) -> bytes:
    return _ENTRY.pack(encode_move(move), ms)


def entry_at(log: bytes | bytearray, index: int) -> tuple[Move, int]:
    code, ms = _ENTRY.unpack_from(log, index * ENTRY_BYTES)
    return decode_move(code), ms


def entries(log: bytes) -> Iterator[tuple[Move, int]]:
    return ((decode_move(code), ms) for code, ms in _ENTRY.iter_unpack(log))


def moves_in(log: bytes) -> list[Move]:
    return [move for move, _ in entries(log)]


def log_until(log: bytes, last_ms: int) -> bytes:
    return log[: ENTRY_BYTES * sum(ms <= last_ms for _, ms in entries(log))]


def replay(deal: Deal, log: bytes) -> Game:
    game = Game(deal.variant, deal.opening)
    for move, _ in entries(log):
        game.play(move)
    return game


def timeline_of(deal: Deal, log: bytes) -> Timeline:
    game = Game(deal.variant, deal.opening)
    timeline = [(0, game.banked)]
    for move, ms in entries(log):
        game.play(move)
        if game.banked != timeline[-1][1]:
            timeline.append((ms, game.banked))
    return timeline


def peak_of(timeline: Timeline) -> tuple[int, int]:
    """When the most cards were first banked, and how many."""
    return max(timeline, key=lambda point: point[1])
