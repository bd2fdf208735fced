"""A variant's declaration, and the facts that follow from it."""

from dataclasses import dataclass, field
from functools import cached_property

from games.engine.layouts import Layout
from games.engine.piles import Pile, Piles, compile_piles
from games.engine.weights import Weights


@dataclass(frozen=True, eq=False)
class Variant:
    slug: str
    name: str
    summary: str
    decks: int
    groups: tuple[Piles, ...]
    """Stored deals and moves refer to piles by position, so a released order never changes."""
    layouts: tuple[Layout, ...] = ()
    weights: Weights = field(default_factory=Weights)
    draw: int = 1
    """Cards turned from the stock at a time."""
    redeals: bool = False
    race_minutes: int = 20
    featured: bool = False
    """Leads the home page, and has deals ready before anyone asks."""

    @cached_property
    def cards(self) -> int:
        return 52 * self.decks

    @cached_property
    def piles(self) -> tuple[Pile, ...]:
        return compile_piles(self.groups, self.cards)

    @cached_property
    def index_of(self) -> dict[str, int]:
        return {pile.name: index for index, pile in enumerate(self.piles)}

    @cached_property
    def stock(self) -> int | None:
        return self.index_of.get("stock")

    @cached_property
    def waste(self) -> int | None:
        return self.index_of.get("waste")

    @cached_property
    def banked_at_start(self) -> int:
        return sum(len(group.bases) for group in self.groups if group.role == "foundation")
