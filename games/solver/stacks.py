"""A variant's table in the form that the search reads: shared, immutable, costed stacks."""

import random
from collections.abc import Iterable
from functools import cache
from itertools import product

from games.engine.cards import DECK, EMPTY, Card
from games.engine.game import Game
from games.engine.piles import Pile
from games.engine.variant import Variant

UNSEEN = EMPTY + 1
"""Stands for a card that the player has not seen."""
BANKED_BITS = 10
"""The low bits of a key count banked cards, so a position's key also holds its score."""
LANE = 7
"""Bits for each card in `Stack.wants`: room to add up every pile's without a carry."""

_DEALT = 64


class Rule:
    """What the piles that follow one rule have in common."""

    def __init__(self, variant: Variant, pile: Pile) -> None:
        foundations = [other for other in variant.piles if other.role == "foundation"]
        kinds = sorted(set(_kinds(variant)[:EMPTY]))
        self.pile, self.weights = pile, variant.weights
        self.takes = (*pile.takes, 0)
        self.wants = [
            sum(1 << lane * LANE for lane, kind in enumerate(kinds) if takes >> kind & 1)
            for takes in (self.takes if self.weights.choice else [0] * len(self.takes))
        ]
        self.followers = [_union(other.takes[card] for other in foundations) for card in DECK]
        self.forerunners = _forerunners(self.followers)
        self.last_cards = _union(map(last_cards, foundations)) | 1 << UNSEEN

    def cost(self, below: "Stack", card: Card, dealt: bool) -> float:
        """What one more card adds to a stack's cost."""
        weights, role = self.weights, self.pile.role
        if role == "foundation":
            return 0
        if role == "stock":
            return weights.stock
        if role == "cell":
            return weights.cell
        in_order = card != UNSEEN and self.followers[card] >> below.top & 1
        if role == "waste":
            return weights.waste + in_order * weights.waste_in_order
        cost = in_order * weights.in_order
        if dealt:
            cost += weights.unmoved + below.height * weights.buried
        if weights.blocking and card != UNSEEN:
            cost += weights.blocking * sum(map(below.cards.count, self.forerunners[card]))
        if role == "reserve":
            return cost + weights.reserve
        if not below.height:
            keeper = card != UNSEEN and self.last_cards >> card & 1
            return cost + weights.tableau + weights.bottom + keeper * weights.keeper
        return cost + weights.tableau + (not below.takes >> card & 1) * weights.misfit

    def can_end_game(self, cards: bytes) -> bool:
        """Whether the last card of a clear, which completes a foundation, could be this pile's."""
        if self.pile.role == "foundation":
            return False
        if self.takes[EMPTY]:
            return True
        if self.pile.role in ("stock", "waste") or self.pile.refills:
            return bool(cards)
        return bool(cards and self.last_cards >> cards[0] & 1)


class Keys:
    """Gives each new stack a random number. A position's key is the sum of its stacks'."""

    bits = 48

    def __init__(self) -> None:
        self._rng = random.Random(0)

    def new(self, rule: Rule, cards: bytes) -> int:
        banked = len(cards) if rule.pile.role == "foundation" else 0
        return self._rng.getrandbits(self.bits) << BANKED_BITS | banked


class Stack:
    """A pile's cards. Equal stacks are one object, so each is costed only once."""

    __slots__ = (
        "above",
        "below",
        "bit",
        "cards",
        "closed",
        "cost",
        "ends",
        "height",
        "key",
        "keys",
        "refills",
        "rule",
        "run",
        "takes",
        "top",
        "wants",
    )

    def __init__(
        self, rule: Rule, keys: Keys, below: "Stack | None" = None, code: int = EMPTY
    ) -> None:
        dealt, card = divmod(code, _DEALT)
        pile = rule.pile
        self.rule, self.keys, self.top = rule, keys, card
        self.above: dict[int, Stack] = {}
        self.below: Stack = below or self
        self.cards: bytes = below.cards + bytes((card,)) if below else b""
        self.height = len(self.cards)
        self.cost: float = below.cost + rule.cost(below, card, bool(dealt)) if below else 0
        self.key = keys.new(rule, self.cards)
        self.bit = 1 << card if card < EMPTY and pile.role != "stock" else 0
        """The top card as a bit set, if it can be played."""
        self.takes = rule.takes[card] if self.height < pile.capacity else 0
        self.wants = rule.wants[card] if self.takes else 0
        """`takes` again, spread out so that adding stacks counts the takers of each card."""
        self.run: int = 1
        """How many cards at the top may move together."""
        if pile.runs and below and below.height and below.takes & self.bit and not dealt:
            self.run += below.run
        self.refills = pile.refills and not below
        self.closed = pile.role == "tableau" and not below and not self.takes
        self.ends = rule.can_end_game(self.cards)

    def put(self, card: Card, dealt: bool = False) -> "Stack":
        code = card + _DEALT * dealt
        stack = self.above.get(code)
        if stack is None:
            stack = self.above[code] = Stack(self.rule, self.keys, self, code)
        return stack

    def put_all(self, cards: Iterable[Card]) -> "Stack":
        stack = self
        for card in cards:
            stack = stack.above.get(card) or stack.put(card)
        return stack


Position = list[Stack]


class Table:
    """Makes positions of one variant. It keeps every stack, so use one for one deal."""

    def __init__(self, variant: Variant, keys: Keys | None = None) -> None:
        self.variant = variant
        keys = keys or Keys()
        # Piles with one rule share their stacks, so swapping two of them changes no key.
        empty = {rule: Stack(rule, keys) for rule in _rules(variant)}
        self.empty = [empty[rule] for rule in _rules(variant)]
        self.kinds = _kinds(variant)
        self._known: dict[tuple[int, int, bytes], Stack] = {}

    def whole(self, game: Game) -> Position:
        """The position with every card known."""
        return [self._stack(game, index, 0) for index in range(len(self.empty))]

    def seen(self, game: Game) -> Position:
        """The position as its player knows it."""
        return [self._stack(game, index, count) for index, count in enumerate(self.unseen(game))]

    def unseen(self, game: Game) -> list[int]:
        """How many cards of each pile the player has never seen. A redealt stock is remembered."""
        stock, unseen = self.variant.stock, list(game.hidden)
        if self.variant.redeals and stock is not None:
            unseen[stock] *= all(step.target != stock for step in game.undo_stack)
        return unseen

    def foundation_cards(self, stack: Stack) -> bytes:
        """The cards that fill an empty foundation, or none if it has a choice."""
        while stack.takes:
            kinds = {self.kinds[card] for card in DECK if stack.takes >> card & 1}
            if len(kinds) > 1:
                return b""
            stack = stack.put(kinds.pop())
        return stack.cards

    def _stack(self, game: Game, index: int, unseen: int) -> Stack:
        cards, hidden = bytes(game.piles[index][unseen:]), game.hidden[index]
        name = (index, hidden << 8 | unseen, cards)
        if name not in self._known:
            stack = self.empty[index]
            role = stack.rule.pile.role
            for height, card in enumerate(bytes([UNSEEN] * unseen) + cards.translate(self.kinds)):
                dealt = role == "reserve" or (role == "tableau" and height <= hidden)
                stack = stack.put(card, dealt and height > 0)
            self._known[name] = stack
        return self._known[name]


def as_bits(cards: bytes) -> int:
    return sum(1 << card for card in set(cards))


@cache
def _rules(variant: Variant) -> list[Rule]:
    shared: dict[object, Rule] = {}
    rules = []
    for pile in variant.piles:
        behaviour = (pile.role, pile.takes, pile.runs, pile.limited_runs, pile.refills)
        if behaviour not in shared:
            shared[behaviour] = Rule(variant, pile)
        rules.append(shared[behaviour])
    return rules


@cache
def _kinds(variant: Variant) -> bytes:
    """Maps each card to the first that no rule tells apart from it, as `bytes.translate` wants."""
    tables = list({pile.takes for pile in variant.piles})
    traits = [
        [(takes[card], [row >> card & 1 for row in takes]) for takes in tables] for card in DECK
    ]
    return bytes(map(traits.index, traits)).ljust(256, bytes([UNSEEN]))


def _forerunners(followers: list[int]) -> list[list[Card]]:
    """For each card, those that come before it on a foundation and never after it."""
    later = list(followers)
    for middle, card in product(DECK, DECK):
        if later[card] >> middle & 1:
            later[card] |= later[middle]
    return [
        [other for other in DECK if later[other] >> card & 1 and not later[card] >> other & 1]
        for card in DECK
    ]


@cache
def last_cards(foundation: Pile) -> int:
    """The cards that can complete it, as a bit set."""
    cards = 1 << EMPTY
    for _ in range(foundation.capacity):
        cards = _union(takes for top, takes in enumerate(foundation.takes) if cards >> top & 1)
    return cards


def _union(sets: Iterable[int]) -> int:
    union = 0
    for bits in sets:
        union |= bits
    return union
