"""Can the waste and the reserves be dug out, where cards wait only in spots of one card each?

When a card leaves the waste, the cards left must be a mix that the foundations and spots allow.
Asking only that leaves a much easier game, and a position that loses even that one is lost.

For example, one foundation has gone up from the Ace to the 7, and one down from the King to the 4.
The two spots hold a 9 and a 10. The stock and the reserves are empty, and the waste is, top first:

    J 8 3 Q 2 K A

The Jack must leave first. That leaves A 2 3 8 Q K, which needs three spots, for the 9, the 10 and
the Jack (see mixes.py). So the position is hopeless, and no move had to be tried. With the 8 above
the Jack, A 2 3 J Q K is left, which needs no spot. Nor does any later mix, so that may be won.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from games.engine.cards import EMPTY
from games.solver.mixes import ONE_OF_EACH, RANKS, Gaps, Mixes
from games.solver.stacks import Position, Stack, Table

_NEAR_THE_END = 3
"""Cards in the stock. With more, counting each as one more spot proves next to nothing."""
_STEPS_TO_START, _STEPS_A_POSITION = 3000, 30
_ANSWERS_KEPT = 8


class _TooLong(Exception):
    pass


class _Answer(NamedTuple):
    """Whether a waste clears, with what that rests on, so that it serves many positions."""

    clears: bool
    in_stock: int
    """It clears with at least this many cards in the stock, or fails with at most this many."""
    cards: int
    """It clears if the spots and the stock have all of this set, or fails if they lack all."""


_Chance = tuple[int, tuple[Gaps, ...]]
"""A size of the stock at which a card might leave the waste, and the gaps before and after."""


@dataclass(slots=True)
class _Known:
    """What is known of one waste beside one state of the reserves."""

    answers: list[_Answer] = field(default_factory=list)
    chances: list[_Chance] = field(default_factory=list)
    next_size: int = 0
    """The smallest stock that was not yet looked at for a chance."""


_Dug = tuple[list[Stack], int, int]
"""The waste and then the reserves, with their key and their mix."""
_NOTHING_TO_CLEAR = _Answer(clears=True, in_stock=0, cards=0)


class Digging:
    """For the positions of one deal, whose stocks are all the lower part of one stock."""

    def __init__(self, table: Table) -> None:
        variant, piles = table.variant, table.variant.piles
        orders = [
            table.foundation_cards(table.empty[n])
            for n, pile in enumerate(piles)
            if pile.role == "foundation"
        ]
        order = orders[0]
        self._spots = [
            n for n, pile in enumerate(piles) if pile.role != "foundation" and any(pile.takes)
        ]
        self._piles = [
            n
            for role in ("stock", "waste", "reserve")
            for n, pile in enumerate(piles)
            if pile.role == role
        ]
        self.applies = (
            len(set(order)) == RANKS
            and orders.count(order) == orders.count(order[::-1]) == len(orders) / 2
            and variant.stock is not None
            and not variant.redeals
            and all(piles[n].refills and not any(piles[n].takes[:EMPTY]) for n in self._spots)
        )
        self.steps, self._allowed = 0, _STEPS_TO_START
        self._mixes = Mixes(len(orders) // 2, len(self._spots))
        self._one = {card: 1 << 8 * rank for rank, card in enumerate(order)} | {EMPTY: ONE_OF_EACH}
        self._mix_of: dict[Stack, int] = {}
        self._stock_mixes = [0]
        self._lacking = 0
        """Of the position in hand: until the stock is gone, no other card can come to a spot."""
        self._wastes: dict[int, _Known] = {}
        self._all_clear: dict[int, bool] = {}

    def is_hopeless(self, piles: Position) -> bool:
        """False too if it takes long to tell. What was worked out by then is kept for next time."""
        self._allowed += _STEPS_A_POSITION
        stock, *dug = [piles[n] for n in self._piles]
        mix = key = 0
        for stack in dug:
            if stack not in self._mix_of:
                self._mix_of[stack] = sum([self._one[card] for card in stack.cards])
            mix, key = mix + self._mix_of[stack], key + stack.key
        for card in stock.cards[len(self._stock_mixes) - 1 :]:
            self._stock_mixes.append(self._stock_mixes[-1] + self._one[card])
        in_spots = sum([self._one[piles[n].top] for n in self._spots])
        self._lacking = ~self._mixes.as_set(in_spots + self._stock_mixes[stock.height])
        try:
            if stock.height and not self._can_clear_waste((dug, key, mix), stock.height).clears:
                return True
            if stock.height > _NEAR_THE_END:
                return False
            return not self._can_clear((dug, key + stock.key, mix), stock.height)
        except _TooLong:
            return False

    def _can_clear_waste(self, dug: _Dug, in_stock: int) -> _Answer:
        stacks, key, _ = dug
        if not stacks[0].height:
            return _NOTHING_TO_CLEAR
        known = self._wastes.get(key) or self._wastes.setdefault(key, _Known())
        for answer in known.answers:
            clears, size, cards = answer
            lacking = cards & self._lacking
            if (
                (size <= in_stock and not lacking)
                if clears
                else (size >= in_stock and lacking == cards)
            ):
                return answer
        self._step()
        answer = self._work_out(dug, in_stock, known)
        known.answers = [answer, *known.answers[: _ANSWERS_KEPT - 1]]
        return answer

    def _work_out(self, dug: _Dug, in_stock: int, known: _Known) -> _Answer:
        """When a card leaves the waste nothing lies on it, so all that matters then is how far
        the stock and the reserves have gone down."""
        under = self._take(dug, 0)
        # What lies under the top card comes first: many wastes share that answer.
        if not (answer := self._can_clear_waste(under, in_stock)).clears:
            return answer
        missed = 0
        for size, before_and_after in self._chances(known, dug[2], under[2], in_stock):
            used = 0
            for gaps in before_and_after:
                clears, cards = self._mixes.fill(gaps, self._lacking)
                if not clears:
                    break
                used |= cards
            else:
                clears, _, cards = self._can_clear_waste(under, size)
                if clears:
                    return _Answer(True, size, used | cards)
            missed |= cards
        for n, reserve in enumerate(dug[0]):
            if n and reserve.height:
                if (answer := self._can_clear_waste(self._take(dug, n), in_stock)).clears:
                    return answer
                missed |= answer.cards
        return _Answer(False, in_stock, missed)

    def _chances(self, known: _Known, before: int, after: int, in_stock: int) -> Iterator[_Chance]:
        """From the smallest stock up. Once it is gone, a spot can have any card."""
        mixes = self._mixes
        yield from (chance for chance in known.chances if chance[0] <= in_stock)
        while (size := known.next_size) <= in_stock:
            stock = self._stock_mixes[size]
            self.steps += 1
            if (excess := mixes.excess(before + stock)) <= 0:
                excess = mixes.excess(after + stock)
            known.next_size += max(excess, 1)  # One more card saves one spot at most.
            if excess <= 0:
                self.steps += 4
                gaps = (mixes.gaps(before, stock), mixes.gaps(after, stock)) if size else ()
                known.chances.append((size, gaps))
                yield size, gaps

    def _can_clear(self, dug: _Dug, in_stock: int) -> bool:
        """The waste and the reserves, with each card of the stock as one more spot."""
        stacks, key, mix = dug
        if not mix:
            return True
        if (clears := self._all_clear.get(key)) is None:
            self._step()
            clears = self._all_clear[key] = self._mixes.excess(mix) <= in_stock and any(
                self._can_clear(self._take(dug, n), in_stock)
                for n, stack in enumerate(stacks)
                if stack.height
            )
        return clears

    def _take(self, dug: _Dug, n: int) -> _Dug:
        stacks, key, mix = dug
        stack, rest = stacks[n], stacks.copy()
        rest[n] = stack.below
        return rest, key - stack.key + stack.below.key, mix - self._one[stack.top]

    def _step(self) -> None:
        if self.steps >= self._allowed:
            raise _TooLong
        self.steps += 1
