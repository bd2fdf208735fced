"""Where a game was lost: the last of its positions from which a win can be found.

Winnable positions come before all others. Brief searches bisect for the last win, and take turns
with one that works back from the end, trying everything, to prove the first loss.
"""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from games.engine.game import Game
from games.engine.moves import UNDO, Move, kept_moves
from games.engine.shuffle import Opening
from games.engine.variant import Variant
from games.engine.weights import Weights
from games.solver.judge import Judge, Settled
from games.solver.proving import Proof, Solution, collector_paused
from games.solver.search import Search
from games.solver.shorten import start_plainly, starting_with

SOLVER_VERSION = 1
"""Add one when the search gets stronger: a review that ended in "unknown" is then done again."""
CPU_SECONDS = 4.0
_SLICE = 500
"""Positions searched between looks at the clock."""


@dataclass(frozen=True)
class TurningPoint:
    winnable_until: int | None
    """The most kept moves after which a win was found; None if none was, even at the start."""
    then: Literal["lost", "unknown"] | None
    """What is known of the next position; None if there is none."""
    line: list[Move]
    """Clears the deal from the last winnable position."""


@collector_paused()
def find_turning_point(
    variant: Variant,
    opening: Opening,
    log: Sequence[Move],
    solution: Sequence[Move] = (),
    cpu_seconds: float = CPU_SECONDS,
    settled: Iterable[Settled] = (),
    between_searches: Callable[[], object] = lambda: None,
    followed: int = 0,
) -> TurningPoint:
    """`solution` clears the opening, if given. A head start has `followed` so many of its moves."""
    deadline = time.thread_time() + cpu_seconds
    moves = list(kept_moves(log).values())
    game = Game.after(variant, opening, moves)
    if game.cleared:
        return TurningPoint(len(moves), None, [])
    bounds = _Bounds(game, moves, list(solution), followed)
    judge, sides = bounds.judge, {bounds.prove_losses(): 0, bounds.find_wins(): 0}
    for way, known in settled:
        judge.learn(Game.after(variant, opening, way), known)
    while bounds.won + 1 < bounds.lost and time.thread_time() < deadline:
        between_searches()
        side, before = min(sides, key=sides.__getitem__), judge.work
        next(side)
        sides[side] += judge.work - before
    won = bounds.won
    if won < 0:
        return TurningPoint(None, "lost" if bounds.lost == 0 else "unknown", [])
    game, line = Game.after(variant, opening, moves[:won]), bounds.line
    # If time ran out, the line may still show that the player's next moves were good.
    while won + 1 < bounds.lost and (same := starting_with(game, line, moves[won])):
        game.play(moves[won])
        won, line = won + 1, same[1:]
    played = moves[won] if won < len(moves) else None
    line = start_plainly(game, line, played)
    if played is None:
        return TurningPoint(won, None, line)
    return TurningPoint(won, "lost" if bounds.lost == won + 1 else "unknown", line)


class _Bounds:
    """The last position known to have a win and the first known to have none, by moves made."""

    def __init__(self, game: Game, moves: list[Move], solution: list[Move], followed: int) -> None:
        self.won, self.line = followed if solution else -1, solution[followed:]
        self.lost = len(moves) + 1
        self.judge = Judge(game.variant)
        self._game, self._moves, self._weights = game, moves, game.variant.weights
        if solution:
            self.judge.learn(Game(game.variant, game.opening), Solution("winnable", solution))

    def prove_losses(self) -> Iterator[None]:
        """All that a lost position leads to is lost, so the one before costs only what is new."""
        while True:
            made = self.lost - 1
            proof = self._begin(made, self._weights)
            while made < self.lost and not self._settles(made, proof, _SLICE):
                yield
            yield

    def find_wins(self) -> Iterator[None]:
        for weights, order in self.judge.brief_tries():
            beyond = self.lost
            while self.won + 1 < min(beyond, self.lost):
                made = (self.won + min(beyond, self.lost)) // 2
                proof = self._begin(made, weights, order)
                for searched in range(0, weights.effort, _SLICE):
                    settled = self._settles(made, proof, min(_SLICE, weights.effort - searched))
                    yield
                    if settled or not self.won < made < self.lost:
                        break
                else:
                    beyond = made

    def _settles(self, made: int, proof: Proof, nodes: int) -> bool:
        solution = self.judge.advance(proof, nodes)
        if solution.verdict == "winnable":
            self.won, self.line = made, solution.line
        elif solution.verdict == "unwinnable":
            self.lost = made
        return solution.verdict != "unknown"

    def _begin(self, made: int, weights: Weights, order: type[Search] = Search) -> Proof:
        now = len(self._game.undo_stack)
        for move in self._moves[now:made] or [UNDO] * (now - made):
            self._game.play(move)
        self.judge.work += abs(now - made)
        return self.judge.begin(self._game, weights, order)
