"""Which cards can be off foundations that build toward each other in any suit.

A mix counts cards in one number, a byte for each rank. Lay it out in rows: one of each rank, a
second of each, and so on. Each pair of foundations accounts for one gap in a row, so every other
gap must be filled by more cards that are off the foundations, and those wait in the spots.

For example, one foundation builds up from the Ace, one builds down from the King, and there are
two spots. These seven cards make one row:

    A 2 3 . . . . 8 . . J Q K

Both foundations can have passed 4 to 7, which is the wider gap. Then neither has reached the 9 or
the 10, so those wait in the spots: two cards for two spots, an `excess` of 0. Without the Jack,
the narrower gap is three wide. That is an excess of 1, so no game can leave just those six cards.
"""

import re
from collections.abc import Iterator
from functools import cache

RANKS = 13
ONE_OF_EACH = int.from_bytes(bytes([1] * RANKS))
_HIGH = ONE_OF_EACH << 7
_COPIES = 32
"""Bits for each rank in a set of cards: one for its first copy, one for its second, and so on."""

Gaps = list[tuple[int, int]]
"""Widest first, each gap's width and the set of cards that fills it."""


class Mixes:
    def __init__(self, pairs: int, spots: int) -> None:
        self._pairs, self._spots = pairs, spots
        self._excess: dict[int, int] = {}
        self._sets: dict[int, int] = {}

    def excess(self, mix: int) -> int:
        """How many spots too few there are, even if they could hold any cards."""
        if (excess := self._excess.get(mix)) is None:
            widths = sorted([len(gap) for row in self._rows(mix) for gap in row])
            excess = self._excess[mix] = sum(widths[: -self._pairs]) - self._spots
        return excess

    def as_set(self, mix: int) -> int:
        if (cards := self._sets.get(mix)) is None:
            counts = enumerate(mix.to_bytes(RANKS, "little"))
            cards = self._sets[mix] = sum([(1 << n) - 1 << _COPIES * rank for rank, n in counts])
        return cards

    def gaps(self, dug: int, stock: int) -> Gaps:
        """Of two mixes together. Each gap's set counts the stock's copies of its ranks too."""
        counts, gaps = dug.to_bytes(RANKS, "little"), []
        for row, in_row in enumerate(self._rows(dug + stock)):
            for gap in in_row:
                ranks = gap if len(gap) <= self._spots else ()
                gaps.append((len(gap), sum([1 << _COPIES * n + row - counts[n] for n in ranks])))
        return sorted(gaps, reverse=True)

    def fill(self, gaps: Gaps, lacking: int) -> tuple[bool, int]:
        """Whether the spots can fill enough gaps without these cards. With it, the cards that
        they would use, or else those whose lack prevents it."""
        may_stay, missed, fillable = self._pairs, 0, []
        for width, cards in gaps:
            if width <= self._spots and not cards & lacking:
                fillable.append((width, cards))
                continue
            if not cards & missed:
                missed |= cards & lacking & -(cards & lacking)  # Any one of them is reason enough.
            if (may_stay := may_stay - 1) < 0:
                return False, missed
        room, used = self._spots, 0
        for width, cards in fillable[may_stay:]:
            room, used = room - width, used | cards
        return (True, used) if room >= 0 else (False, missed)

    def _rows(self, mix: int) -> Iterator[list[range]]:
        for row in range(2 * self._pairs):
            ranks = mix + (127 - row) * ONE_OF_EACH & _HIGH
            if not ranks and row >= self._pairs:
                return
            yield _gaps_in_row(ranks, row >= self._pairs)


@cache
def _gaps_in_row(ranks: int, is_upper: bool) -> list[range]:
    """The two ends of a row in the upper half are one gap, which is too wide ever to be filled."""
    gaps = [range(*gap.span()) for gap in re.finditer(b"\0+", ranks.to_bytes(RANKS, "little"))]
    if is_upper:
        return [range(RANKS * RANKS), *(gap for gap in gaps if gap.start and gap.stop < RANKS)]
    return gaps
