"""The last-card rule, taken further: can the last column be emptied?

Where an empty column takes nothing, each card that leaves the last one goes to a foundation. Every
card that follows it there is then still unbanked, so lies under it or outside the columns.
"""

from games.engine.cards import DECK, Card
from games.solver.stacks import Position, Stack, Table, as_bits


class Endgame:
    def __init__(self, table: Table) -> None:
        piles = table.variant.piles
        self._columns = [n for n, pile in enumerate(piles) if pile.role == "tableau"]
        self._others = [
            n for n, pile in enumerate(piles) if pile.role not in ("tableau", "foundation")
        ]
        self._followers: dict[Card, dict[bytes, int]] = {card: {} for card in DECK}
        """For each way to bank a card, the cards that come after it, and those as a bit set."""
        self._verdicts: dict[tuple[bytes, int], bool] = {}
        sequences = [
            table.foundation_cards(table.empty[n])
            for n, pile in enumerate(piles)
            if pile.role == "foundation"
        ]
        for cards in sequences:
            for height, card in enumerate(cards, start=1):
                self._followers[card][cards[height:]] = as_bits(cards[height:])
        self.applies = (
            all(sequences)
            and not table.variant.redeals
            and all(table.empty[n].closed and not piles[n].refills for n in self._columns)
            and not any(table.empty[n].takes for n in self._others)
        )

    def is_hopeless(self, piles: Position) -> bool:
        columns = [cards for n in self._columns if (cards := piles[n].cards)]
        if not columns:
            return False
        # While another column is open, only a column's bottom card is sure to be left for last.
        last = columns if len(columns) == 1 else [cards[:1] for cards in columns]
        others = [piles[n] for n in self._others]
        key = sum([stack.key for stack in others])
        return not any(self._can_be_last(cards, others, key) for cards in last)

    def _can_be_last(self, column: bytes, others: list[Stack], key: int) -> bool:
        if (can := self._verdicts.get((column, key))) is None:
            can = self._verdicts[column, key] = not column or (
                self._can_be_last(column[:-1], others, key) and self._can_be_left(column, others)
            )
        return can

    def _can_be_left(self, column: bytes, others: list[Stack]) -> bool:
        """Each copy of a card needs followers of its own."""
        left = self._may_be_left(column, others)
        return all(
            column.count(card)
            <= sum(min(map(left.count, [card, *after])) for after in self._followers[card])
            for card in set(column)
        )

    def _may_be_left(self, column: bytes, others: list[Stack]) -> bytes:
        """The cards that may be unbanked with the column's: a card is left only with its followers,
        and outside the stock, only with those under it."""
        kept = [stack.cards for stack in others if stack.rule.pile.role != "stock"]
        loose = column + b"".join(each.cards for each in others if each.rule.pile.role == "stock")
        while True:
            left = loose + b"".join(kept)
            bits = as_bits(left)
            cut = [self._bottom_that_can_stay(cards, bits) for cards in kept]
            if cut == kept:
                return left
            kept = cut

    def _bottom_that_can_stay(self, cards: bytes, left: int) -> bytes:
        stuck = (height for height, card in enumerate(cards) if not self._can_follow(card, left))
        return cards[: next(stuck, len(cards))]

    def _can_follow(self, card: Card, left: int) -> bool:
        return any(not followers & ~left for followers in self._followers[card].values())
