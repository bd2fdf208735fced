"""A hint is the blind player's next move, so it gives away no card."""

import random
from collections import Counter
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
from games.solver.reasons import no_last_card, why_it_helps
from games.solver.search import Search
from games.solver.stacks import Position, Table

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


def suggest(variant: Variant, opening: Opening, moves: list[Move]) -> Hint:
    """The next move after an attempt's log, if one is found that turns a card or banks more."""
    kept = list(kept_moves(moves).values())
    table, game = Table(variant), Game.after(variant, opening, kept)
    if game.cleared:
        return Hint(None, Message("hint_solved"))
    if why := _why_lost(table, game, kept):
        return Hint(None, Message("hint_lost", why=why), lost=True)
    if planned := _plan(table, game, kept):
        return Hint(planned[0], why_it_helps(game, planned))
    return Hint(None, Message("hint_none"))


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
