"""Best-first search, shared by the prover, the blind player and hints."""

import random
from collections.abc import Iterable, Iterator
from heapq import heappop, heappush
from typing import Any

from games.engine.moves import Move
from games.engine.weights import Weights
from games.solver.stacks import BANKED_BITS, LANE, UNSEEN, Position, Stack, Table
from games.solver.talon import ring_key, ring_of, stops

Lift = tuple[int, Stack, bytes, Stack | None, int, float, int]
"""Cards picked up: their pile, what is left of it, the cards, the stock if that changes, the turns
of the stock made first, and what all this does to the position's cost and key."""

Node = tuple[float, int, float, float, int, Position, Lift | None, int, Stack, Any]
"""A position reached: its priority, key, cost, the price of the moves to it and its summed wants;
then the position before, the lift, the target pile and its new stack; and the node before.
Plain tuples are several times quicker to make than named ones."""

_SCORE = (1 << BANKED_BITS) - 1
_LANES = sum(1 << lane * LANE for lane in range(52))


def banked(node: Node) -> int:
    return node[1] & _SCORE


class Search:
    """Iterating gives each position that can be reached, the most promising first."""

    def __init__(
        self,
        table: Table,
        start: Position,
        weights: Weights,
        rng: random.Random,
        avoid: Iterable[int] = (),
    ) -> None:
        self.table, self.start, self.weights = table, start, weights
        self.salt = rng.randrange(1001, 30001, 2)
        variant = table.variant
        self.stock, self.waste = variant.stock or 0, variant.waste or 0
        self.has_stock = variant.stock is not None
        self.ring = (
            variant.redeals
            and start[self.stock].top != UNSEEN
            and not any(pile.refills for pile in variant.piles)
        )
        self.key = self.key_of(start)
        self.met = {self.key, *avoid}
        self.turning: list[Node] = []
        """Positions in which an unseen card has just turned up. The search stops at them."""

    def key_of(self, position: Position) -> int:
        key = sum([stack.key for stack in position])
        if not self.ring:
            return key
        stock, waste = position[self.stock], position[self.waste]
        ring = ring_key(ring_of(stock, waste), waste.height, self.table.variant.draw)
        return key - stock.key - waste.key + ring

    def __iter__(self) -> Iterator[Node]:
        start = self.start
        cost, wants = sum([s.cost for s in start]), sum([s.wants for s in start])
        queue: list[Node] = [(0, self.key, cost, 0, wants, start, None, 0, start[0], None)]
        while queue:
            node = heappop(queue)
            yield node
            self._expand(node, queue)

    def moves_to(self, node: Node) -> list[Move]:
        steps = []
        while node[6] is not None:
            steps.append((node[5], node[6], node[7]))
            node = node[9]
        moves = []
        for before, (source, _, cards, _, turns, _, _), target in reversed(steps):
            stock, waste = before[self.stock].height, before[self.waste].height
            for _ in range(turns):
                moves.append(
                    Move(self.stock, self.waste) if stock else Move(self.waste, self.stock)
                )
                drawn = min(stock, self.table.variant.draw) or -waste
                stock, waste = stock - drawn, waste + drawn
            if cards:
                moves.append(Move(source, target, len(cards)))
        return moves

    def _expand(self, node: Node, queue: list[Node]) -> None:
        # The hot loop: attributes are read into locals, and a child is made only when it is popped.
        _, key, cost, price, wants, piles, lift, target, grown, _ = node
        if lift:
            piles = piles.copy()
            if lift[3]:
                piles[self.stock] = lift[3]
            piles[lift[0]], piles[target] = lift[1], grown
        weights, met, salt = self.weights, self.met, self.salt
        noise, choice = weights.noise / salt, weights.choice
        carry, high = _LANES * (2 ** (LANE - 1) - 1), _LANES << LANE - 1
        wanted, closed, takers = 0, 0, []
        for index, stack in enumerate(piles):
            if stack.takes:
                wanted |= stack.takes
                takers.append((stack.takes, index, stack))
            elif not stack.height:
                closed += stack.rule.pile.role == "tableau"

        for lift in self._lifts(piles, wanted):
            source, left, cards, stock, turns, cost_change, key_change = lift
            scale = 1 + weights.closed * closed
            if not left.height and not left.takes:
                scale += weights.closed * (left.rule.pile.role == "tableau")
                if not self._can_end(piles, source, cards, cost, key):
                    continue
            paid = price + turns * weights.turn + (weights.move if cards else 0)
            lifted = wants - piles[source].wants + left.wants
            into = self.turning if left.top == UNSEEN else queue
            if not cards:
                if key + key_change not in met:
                    met.add(new_key := key + key_change)
                    priority = (cost + cost_change) * scale + paid + new_key % salt * noise
                    priority += choice and choice * (lifted + carry & high).bit_count()
                    heappush(
                        into,
                        (
                            priority,
                            new_key,
                            cost + cost_change,
                            paid,
                            lifted,
                            piles,
                            lift,
                            source,
                            left,
                            node,
                        ),
                    )
                continue
            card, single = cards[0], len(cards) == 1
            bit = 1 << card
            for takes, target, stack in takers:
                if not takes & bit or target == source:
                    continue
                if single:
                    grown = stack.above.get(card) or stack.put(card)
                elif stack.rule.pile.runs:
                    grown = stack.put_all(cards)
                else:
                    continue
                new_key = key + key_change + grown.key - stack.key
                if new_key in met:
                    continue
                met.add(new_key)
                new_cost = cost + cost_change + grown.cost - stack.cost
                priority = new_cost * scale + paid + new_key % salt * noise
                new_wants = lifted
                if choice:
                    new_wants += grown.wants - stack.wants
                    priority += choice * (new_wants + carry & high).bit_count()
                heappush(
                    into,
                    (
                        priority,
                        new_key,
                        new_cost,
                        paid,
                        new_wants,
                        piles,
                        lift,
                        target,
                        grown,
                        node,
                    ),
                )

    def _can_end(self, piles: Position, source: int, cards: bytes, cost: float, key: int) -> bool:
        return (
            key & _SCORE == self.table.variant.cards - 1
            or any(stack.can_end_game() for index, stack in enumerate(piles) if index != source)
            or not cards
        )

    def _lifts(self, piles: Position, wanted: int) -> list[Lift]:
        lifts: list[Lift] = []
        stock, waste = piles[self.stock], piles[self.waste]
        for source, stack in enumerate(piles):
            if stack.bit & wanted or stack.run > 1:
                if self.ring and source == self.waste:
                    continue
                pile, left = stack.rule.pile, stack
                for count in range(1, (stack.run if pile.runs else 1) + 1):
                    bit, left = left.bit, left.below
                    if not bit & wanted:
                        continue
                    cost, key, after = -stack.cost, -stack.key, None
                    if pile.refills and not left.height and self.has_stock and stock.height:
                        left, after = left.put(stock.top), stock.below
                        cost, key = cost + after.cost - stock.cost, key + after.key - stock.key
                    cards = stack.cards[-count:]
                    lifts.append((source, left, cards, after, 0, cost + left.cost, key + left.key))
        if self.ring:
            lifts += self._ring_lifts(stock, waste, wanted)
        elif self.has_stock and (stock.height or self.table.variant.redeals):
            lifts.append(self._turn(stock, waste))
        return lifts

    def _turn(self, stock: Stack, waste: Stack) -> Lift:
        if stock.height:
            after, drawn = stock, waste
            for _ in range(min(self.table.variant.draw, stock.height)):
                after, drawn = after.below, drawn.put(after.top)
        else:
            after, drawn = stock.put_all(waste.cards[::-1]), self.table.empty[self.waste]
        cost = after.cost + drawn.cost - stock.cost - waste.cost
        return self.waste, drawn, b"", after, 1, cost, after.key + drawn.key - stock.key - waste.key

    def _ring_lifts(self, stock: Stack, waste: Stack, wanted: int) -> Iterator[Lift]:
        ring, draw, empty = ring_of(stock, waste), self.table.variant.draw, self.table.empty
        cost, key = stock.cost + waste.cost, ring_key(ring, waste.height, draw)
        for height, turns in stops(len(ring), waste.height, draw):
            if wanted >> ring[height - 1] & 1:
                under, over = ring[: height - 1], ring[height:]
                left, after = (
                    empty[self.waste].put_all(under),
                    empty[self.stock].put_all(over[::-1]),
                )
                new_key = ring_key(under + over, height - 1, draw)
                card = ring[height - 1 : height]
                yield (
                    self.waste,
                    left,
                    card,
                    after,
                    turns,
                    left.cost + after.cost - cost,
                    new_key - key,
                )
