"""The stock and waste of a game with redeals, read as one ring of cards.

Turning the stock loses nothing there, so the search plays any card that turning would reach as a
single step.
"""

from functools import cache

from games.solver.stacks import BANKED_BITS, Stack


def ring_of(stock: Stack, waste: Stack) -> bytes:
    """The cards in the order that they are drawn."""
    return waste.cards + stock.cards[::-1]


def ring_key(ring: bytes, drawn: int, draw: int) -> int:
    """The same for any two places in a ring from which the same cards can be reached."""
    offset = drawn if drawn % draw and drawn < len(ring) else 0
    return hash((offset, *ring, 0, 0)) >> BANKED_BITS + 4 << BANKED_BITS


@cache
def stops(size: int, drawn: int, draw: int) -> tuple[tuple[int, int], ...]:
    """Each height that the waste can reach, lowest first, with the turns that it takes."""
    turns: dict[int, int] = {}
    while drawn not in turns:
        turns[drawn] = len(turns)
        drawn = min(drawn + draw, size) if drawn < size else 0
    return tuple(sorted(stop for stop in turns.items() if stop[0]))
