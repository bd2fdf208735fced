"""Follows each card through a line of moves, as two decks hold cards that look alike."""

from typing import NamedTuple

from games.engine.cards import Card
from games.engine.game import Game
from games.engine.moves import Move
from games.engine.piles import Role


class Place(NamedTuple):
    pile: int
    position: int
    """The card's index in the pile, from 0 at the bottom."""


class Played(NamedTuple):
    """A move, and what it did."""

    move: Move
    source: Role
    target: Role
    card: Card
    """The card that moved, or the lowest of several. It may have been face down in the stock."""
    origin: Place
    """Where that card lay when the line began."""
    uncovered: Card | None
    """The card that lay under it, if that was face up."""
    turned: bool
    refilled: bool
    emptied: bool

    @property
    def turns_stock(self) -> bool:
        return "stock" in (self.source, self.target)

    @property
    def goes_home(self) -> bool:
        return self.target == "foundation" != self.source


class Trace:
    def __init__(self, start: Game) -> None:
        self.game = start.copy()
        self._origins = [
            [Place(pile, position) for position in range(len(cards))]
            for pile, cards in enumerate(start.piles)
        ]

    def play(self, move: Move) -> Played:
        game, piles = self.game, self.game.variant.piles
        cards, hidden = bytes(game.piles[move.source]), game.hidden[move.source]
        game.play(move)
        step = game.undo_stack[-1]
        left = len(cards) - step.cards
        origin = self._origins[move.source][left]
        self._carry(move.source, move.target, step.cards)
        if step.refilled and game.variant.stock is not None:
            self._carry(game.variant.stock, move.source, 1)
        return Played(
            move,
            piles[move.source].role,
            piles[move.target].role,
            cards[left],
            origin,
            uncovered=cards[left - 1] if left > hidden else None,
            turned=step.turned,
            refilled=step.refilled,
            emptied=not game.piles[move.source],
        )

    def pile_of(self, origin: Place) -> int:
        return next(pile for pile, origins in enumerate(self._origins) if origin in origins)

    def place_in_play(self, origin: Place) -> Place | None:
        """Where the card that began there lies now, unless it has gone home or into the stock."""
        pile = self.pile_of(origin)
        if pile != origin.pile and self.game.variant.piles[pile].role in ("foundation", "stock"):
            return None
        return Place(pile, self._origins[pile].index(origin))

    def _carry(self, source: int, target: int, cards: int) -> None:
        carried = self._origins[source][-cards:]
        del self._origins[source][-cards:]
        reverses = self.game.variant.stock in (source, target)
        self._origins[target] += carried[::-1] if reverses else carried
