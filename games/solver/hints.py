"""A hint is a step of the blind player's next plan, so it gives away no card."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, takewhile
from typing import NamedTuple

from games.engine.game import Game
from games.engine.moves import UNDO, Move, kept_moves
from games.engine.shuffle import Opening
from games.engine.variant import Variant
from games.errors import Message
from games.solver.blind import PATIENCE, plan
from games.solver.judge import judge_position
from games.solver.movegen import MoveGenerator
from games.solver.plans import first_plan
from games.solver.reasons import no_last_card
from games.solver.search import Search
from games.solver.stacks import Position, Table
from games.solver.steps import joined
from games.solver.techniques import Technique
from games.solver.trace import Place

_SIGHT = 120
_WORK_TO_PROVE_A_LOSS = 8000
_REMEMBERED_MOVES = 1000
_RETURNS = 2
"""How often hints may lead back to one position when there is no other way on."""


class Hint(NamedTuple):
    move: Move | None
    why: Message
    lost: bool = False
    """The cards that the player has seen prove that there is no win."""
    plan: tuple[Move, ...] = ()
    step: int = 0
    """Which of the plan's moves this is, from 1."""
    goal: Message | None = None
    target: Place | None = None
    """Where the goal's card lies now, if it is in view."""
    technique: Technique | None = None


class LastHint(NamedTuple):
    after: int
    """How many of the log's moves came before it."""
    plan: tuple[Move, ...]
    step: int


def suggest(
    variant: Variant, opening: Opening, moves: list[Move], last: LastHint | None = None
) -> Hint:
    """The next move after an attempt's log, if one is found that turns a card or banks more.

    It keeps to the plan of the `last` hint for as long as the player does.
    """
    kept = list(kept_moves(moves).values())
    table, game = Table(variant), Game.after(variant, opening, kept)
    if game.cleared:
        return Hint(None, Message("hint_solved"))
    if why := _why_lost(table, game, kept):
        return Hint(None, Message("hint_lost", why=why), lost=True)
    if last and (made := _steps_made(last, moves, kept)) is not None:
        return _step_of(Game.after(variant, opening, kept[: len(kept) - made]), last.plan, made)
    if planned := _plan(table, game, kept):
        return _step_of(game, planned, 0)
    return Hint(None, Message("hint_none"))


def _steps_made(last: LastHint, moves: list[Move], kept: list[Move]) -> int | None:
    """How far the player is through that plan, or None if they have left or finished it."""
    then = list(kept_moves(moves[: last.after]).values())
    begins = len(then) - (last.step - 1)
    made = len(kept) - begins
    on_course = 0 <= made < len(last.plan) and kept == [*then[:begins], *last.plan[:made]]
    return made if on_course else None


def _step_of(start: Game, planned: Sequence[Move], made: int) -> Hint:
    moves, steps = first_plan(start, list(planned))
    action, reasons, goal, target, technique = steps[made]
    why = joined([action, *reasons])
    return Hint(moves[made], why, False, tuple(moves), made + 1, goal, target, technique)


def _why_lost(table: Table, game: Game, kept: list[Move]) -> Message | None:
    variant, start = game.variant, table.seen(game)
    if not any(stack.ends for stack in start):
        return no_last_card(table)
    if not any(table.unseen(game)):
        verdict = judge_position(variant, game.opening, kept, _WORK_TO_PROVE_A_LOSS)
        return Message("cards_left_over") if verdict == "unwinnable" else None
    search = Search(MoveGenerator(table, start), start, variant.weights, random.Random(0))
    for searched, _ in enumerate(search):
        if search.best_turning() or searched > _SIGHT * PATIENCE:
            return None
    return None if search.best_turning() else Message("nothing_turns_up")


def _plan(table: Table, game: Game, kept: list[Move]) -> list[Move]:
    variant = game.variant
    path, most_banked = _since_a_card_turned(table, game.copy())
    weights = replace(variant.weights, noise=0)
    if _has_gone_round(variant, kept):
        # With free turns, the plan is the same at every place in the stock, so turning must end.
        weights = replace(weights, turn=0)
    for returns in (0, _RETURNS):
        search = Search(MoveGenerator(table, path[-1]), path[-1], weights, random.Random(0))
        visits = Counter(key for key, _ in groupby(map(search.moves.key_of, path)))
        search.met.update(key for key, count in visits.items() if count > returns)
        if planned := plan(search, _SIGHT, most_banked):
            return planned
    return []


def _since_a_card_turned(table: Table, game: Game) -> tuple[list[Position], int]:
    """The latest positions in which the player knew the same cards, and their best score."""
    path: list[Position] = []
    unseen, most_banked = table.unseen(game), 0
    while len(path) < _REMEMBERED_MOVES and table.unseen(game) == unseen:
        path.append(table.seen(game))
        most_banked = max(most_banked, game.banked)
        if game.objection(UNDO):
            break
        game.play(UNDO)
    return path[::-1], most_banked


def _has_gone_round(variant: Variant, kept: list[Move]) -> bool:
    """Whether the last moves only turn the stock, and do so all the way round."""
    turns = takewhile(lambda move: variant.stock in (move.source, move.target), reversed(kept))
    return sum(move.target == variant.stock for move in turns) >= 2
