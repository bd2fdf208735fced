"""A position and the moves that led to it: the one judge of what is legal."""

from collections.abc import Iterable
from copy import copy
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from games.engine.cards import EMPTY, FACE_DOWN, NAMES
from games.engine.moves import UNDO, IllegalMove, Move
from games.engine.piles import run_limit
from games.engine.shuffle import Opening
from games.engine.variant import Variant

View = dict[str, list[str]]


class Step(NamedTuple):
    """What a move did, which is all that undoing it needs."""

    source: int
    target: int
    cards: int
    turned: bool
    refilled: bool


_shared_step = cache(Step)
"""Few steps are possible, and a server holds hundreds for each of thousands of games."""


class Game:
    __slots__ = ("banked", "hidden", "opening", "piles", "undo_stack", "variant")

    def __init__(self, variant: Variant, opening: Opening) -> None:
        self.variant = variant
        self.opening = opening
        self.piles = [bytearray(cards) for cards in opening]
        self.hidden = [
            {"all": 0, "top": max(len(cards) - 1, 0), "none": len(cards)}[pile.face_up]
            for pile, cards in zip(variant.piles, opening, strict=True)
        ]
        """For each pile, how many cards at its bottom are face down."""
        self.banked = variant.banked_at_start
        self.undo_stack: list[Step] = []

    @classmethod
    def after(cls, variant: Variant, opening: Opening, moves: Iterable[Move]) -> "Game":
        game = cls(variant, opening)
        for move in moves:
            game.play(move)
        return game

    @property
    def cleared(self) -> bool:
        return self.banked == self.variant.cards

    def copy(self) -> "Game":
        twin = copy(self)
        twin.piles = [bytearray(cards) for cards in self.piles]
        twin.hidden, twin.undo_stack = list(self.hidden), list(self.undo_stack)
        return twin

    def view(self, piles: Iterable[int] | None = None) -> View:
        """What the player may see of these piles, or of all. No card leaves by another way."""
        rules = self.variant.piles
        return {
            rules[index].name: [FACE_DOWN] * self.hidden[index]
            + [NAMES[card] for card in self.piles[index][self.hidden[index] :]]
            for index in (range(len(rules)) if piles is None else piles)
        }

    def play(self, move: Move) -> Iterable[int]:
        """Make a move and return the piles that it changed, or raise and change nothing."""
        if objection := self.objection(move):
            raise objection
        if not move.takes_back:
            step = self._advance(move)
        elif (keeps := move.keeps) is None:
            step = self._undo()
        else:
            while len(self.undo_stack) > keeps:
                self._undo()
            return range(len(self.piles))
        if step.refilled and self.variant.stock is not None:
            return step.source, step.target, self.variant.stock
        return step.source, step.target

    def objection(self, move: Move) -> IllegalMove | None:
        """Why the move is illegal, or None. It never depends on a face-down card."""
        if self.cleared:
            return IllegalMove("already_solved")
        if move.takes_back:
            return IllegalMove("nothing_to_undo") if move == UNDO and not self.undo_stack else None
        if not self.piles[move.source]:
            return IllegalMove("pile_empty", pile=self.variant.piles[move.source].name)
        if move.source == move.target:
            return IllegalMove("same_pile")
        if self.variant.stock in (move.source, move.target):
            return self._stock_objection(move)
        return (move.cards > 1 and self._run_objection(move)) or self._landing_objection(move)

    def _stock_objection(self, move: Move) -> IllegalMove | None:
        stock, waste = self.variant.stock, self.variant.waste
        if move.source == stock:
            return None if move == (stock, waste, 1) else IllegalMove("stock_only_turns")
        if move != (waste, stock, 1):
            return IllegalMove("stock_takes_no_cards")
        if not self.variant.redeals:
            return IllegalMove("no_redeal")
        return IllegalMove("stock_not_empty") if self.piles[move.target] else None

    def _run_objection(self, move: Move) -> IllegalMove | None:
        source = self.variant.piles[move.source]
        if not (source.runs and self.variant.piles[move.target].runs):
            return IllegalMove("one_card_at_a_time")
        face_up = self.piles[move.source][self.hidden[move.source] :]
        run = face_up[-move.cards :]
        if len(run) < move.cards or not all(source.accepts(*pair) for pair in pairwise(run)):
            return IllegalMove("no_such_run", pile=source.name, cards=move.cards)
        if source.limited_runs and move.cards > (limit := self._run_limit(move.target)):
            return IllegalMove("no_room_for_run", most=limit, cards=move.cards)
        return None

    def _run_limit(self, target: int) -> int:
        empty = [
            pile.role
            for index, pile in enumerate(self.variant.piles)
            if index != target and not self.piles[index]
        ]
        return run_limit(empty.count("cell"), empty.count("tableau"))

    def _landing_objection(self, move: Move) -> IllegalMove | None:
        target, cards = self.variant.piles[move.target], self.piles[move.target]
        card = self.piles[move.source][-move.cards]
        if len(cards) + move.cards > target.capacity:
            if target.role == "foundation":
                return IllegalMove("pile_complete", pile=target.name)
            return IllegalMove("pile_full", pile=target.name)
        if target.accepts(cards[-1] if cards else EMPTY, card):
            return None
        if cards:
            return IllegalMove(
                "cannot_go_on_card", card=NAMES[card], top=NAMES[cards[-1]], pile=target.name
            )
        return IllegalMove("cannot_start_pile", card=NAMES[card], pile=target.name)

    def _advance(self, move: Move) -> Step:
        source, target, cards = move
        stock, left = self.variant.stock, self.piles[source]
        if source == stock:
            cards = min(self.variant.draw, len(left))
        elif target == stock:
            cards = len(left)
        self._carry(source, target, cards)
        turned = source != stock and 0 < len(left) == self.hidden[source]
        self.hidden[source] -= turned
        refilled = False
        if not left and self.variant.piles[source].refills and stock is not None:
            refilled = bool(self.piles[stock])
            self._carry(stock, source, refilled)
        step = _shared_step(source, target, cards, turned, refilled)
        self.undo_stack.append(step)
        return step

    def _undo(self) -> Step:
        step = self.undo_stack.pop()
        if step.refilled and self.variant.stock is not None:
            self._carry(step.source, self.variant.stock, 1)
        self.hidden[step.source] += step.turned
        self._carry(step.target, step.source, step.cards)
        return step

    def _carry(self, source: int, target: int, cards: int) -> None:
        left, rules, stock = self.piles[source], self.variant.piles, self.variant.stock
        carried = left[len(left) - cards :]
        del left[len(left) - cards :]
        if stock in (source, target):
            # Cards go to and from the stock one by one, which reverses them.
            carried.reverse()
            self.hidden[stock] += cards if target == stock else -cards
        self.piles[target] += carried
        self.banked += (rules[target].role == "foundation") - (rules[source].role == "foundation")
