"""An attempt's log, and what can be read from it.

An entry is six bytes, little-endian: the move's code, then its time in milliseconds.
"""

import struct
from collections.abc import Iterator
from itertools import accumulate, pairwise

from games.deals.models import Deal
from games.engine.game import Game
from games.engine.moves import Move, decode_move, encode_move, kept_moves

_ENTRY = struct.Struct("<HI")
ENTRY_BYTES = _ENTRY.size

Timeline = list[tuple[int, int]]
"""The time and the number of cards banked: at the start, after any lead-in, then at each change."""
MAX_POINTS = 300
"""Real games stay under this; one card played back and forth can make 10,000."""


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
    return Game.after(deal.variant, deal.opening, kept_moves(moves_in(log)).values())


def timeline_of(deal: Deal, log: bytes) -> Timeline:
    """A stored log has been judged, so counting is enough, and is far quicker than a replay."""
    banks = [pile.role == "foundation" for pile in deal.variant.piles]
    scores = [deal.variant.banked_at_start]  # At the start, and after each move that stands.
    timeline = [(0, scores[0])]
    for move, ms in entries(log):
        if not move.takes_back:
            scores.append(scores[-1] + banks[move.target] - banks[move.source])
        elif (keeps := move.keeps) is None:
            scores.pop()
        else:
            del scores[keeps + 1 :]
        if ms == 0:
            timeline[0] = 0, scores[-1]
        elif scores[-1] != timeline[-1][1]:
            timeline.append((ms, scores[-1]))
    return timeline


def peak_of(timeline: Timeline) -> tuple[int, int]:
    """When the most cards were first banked, and how many."""
    return max(timeline, key=lambda point: point[1])


def thinned(timeline: Timeline) -> Timeline:
    """Small enough to send: each new best, the end, and evenly spaced points between them."""
    if len(timeline) <= MAX_POINTS:
        return timeline
    bests = accumulate((banked for _, banked in timeline), max)
    kept = {n for n, (before, after) in enumerate(pairwise(bests), start=1) if after > before}
    kept |= {*range(0, len(timeline), len(timeline) // 90), len(timeline) - 1}
    return [timeline[n] for n in sorted(kept)]
