"""Whether a position can still be won, with every card known."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from games.engine.game import Game
from games.engine.moves import Move, kept_moves
from games.engine.shuffle import Opening
from games.engine.variant import Variant
from games.engine.weights import Weights
from games.solver.beam import Beam
from games.solver.proving import Proof, Solution, Verdict, collector_paused, tries
from games.solver.reductions import ReducedMoves, ReducedTable
from games.solver.search import LOST, Search

_BEAM_EFFORT = 1500
_WON = -1e9
"""Plus the moves that are left, the priority of a position on a winning line."""


class Settled(NamedTuple):
    """A position of the same deal that an earlier search has judged."""

    moves: Sequence[Move]
    solution: Solution


class Judge:
    """Searches positions of one deal. What it proves about one shortens the search from others."""

    def __init__(self, variant: Variant) -> None:
        self.work = 0
        """Positions searched, and others met on the way: a measure of time that never varies."""
        self._table, self._rng = ReducedTable(variant), random.Random(0)
        self._known: dict[int, float] = {}

    def brief_tries(self) -> Iterator[tuple[Weights, type[Search]]]:
        """Ways to look for any win, each longer than the last."""
        variant = self._table.variant
        for tried, weights in enumerate(tries(variant.weights)):
            yield weights, Search
            if variant.stock is not None and not variant.redeals:
                yield replace(weights, effort=_BEAM_EFFORT * (1 + tried)), Beam

    def begin(self, game: Game, weights: Weights, order: type[Search] = Search) -> Proof:
        start = self._table.whole(game)
        moves = ReducedMoves(self._table, start)
        self.work += 10
        return Proof(game.copy(), order(moves, start, weights, self._rng, self._known))

    def advance(self, proof: Proof, nodes: int) -> Solution:
        search = proof.search
        if self._known.get(search.moves.key_of(search.start)) == LOST:
            return Solution("unwinnable", [])
        before = proof.work + self._table.digging.steps
        solution = proof.advance(nodes)
        self.work += proof.work + self._table.digging.steps - before
        if solution.verdict == "unwinnable":
            self._known.update(dict.fromkeys(search.met, LOST))
        if solution.verdict != "unknown":
            self.learn(proof.game, solution)
        return solution

    def learn(self, game: Game, solution: Solution) -> None:
        if solution.verdict == "unwinnable":
            self._known[self._key(game)] = LOST
            return
        game, left = game.copy(), len(solution.line)
        self._known[self._key(game)] = _WON + left
        for move in solution.line:
            game.play(move)
            left, key = left - 1, self._key(game)
            self._known[key] = min(self._known.get(key, 0), _WON + left)
        self.work += 10 * len(solution.line)

    def _key(self, game: Game) -> int:
        position = self._table.whole(game)
        return ReducedMoves(self._table, position).key_of(position)


@collector_paused()
def judge_position(
    variant: Variant,
    opening: Opening,
    log: Sequence[Move],
    work: int,
    settled: Iterable[Settled] = (),
) -> Verdict:
    """One search that tries everything takes turns with brief ones that look for any win."""
    judge = Judge(variant)
    for moves, solution in settled:
        judge.learn(Game.after(variant, opening, moves), solution)
    game = Game.after(variant, opening, kept_moves(log).values())
    thorough, limit = judge.begin(game, variant.weights), judge.work + work
    for weights, order in judge.brief_tries():
        for proof in (thorough, judge.begin(game, weights, order)):
            verdict = judge.advance(proof, weights.effort).verdict
            if verdict != "unknown" or judge.work >= limit:
                return verdict
    raise AssertionError("There is always another try")
