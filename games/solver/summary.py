"""A game's review as it is stored: its reason is a code and values."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from games.engine.game import Game
from games.engine.moves import Move, format_move, kept_moves
from games.engine.shuffle import Opening
from games.engine.variant import Variant
from games.solver.reasons import why_it_lost
from games.solver.review import TurningPoint


def summarize(
    variant: Variant, opening: Opening, log: Sequence[Move], point: TurningPoint
) -> dict[str, Any]:
    kept, made = kept_moves(log), point.winnable_until
    moves = list(kept.values())
    game = Game.after(variant, opening, moves[: made or 0])
    told: dict[str, Any] = {
        "winnable_until": made,
        "then": point.then,
        "line": [format_move(variant, move) for move in point.line],
        "solved": game.cleared,
        "move": None,
        "move_number": None,
        "reason": None,
        "banked": game.banked,
        "hidden": _some_never_seen(variant, opening, log),
    }
    if made is not None and point.then is not None:
        index, move = list(kept.items())[made]
        told["move"], told["move_number"] = format_move(variant, move), index + 1
        told["hidden"] = _some_never_seen(variant, opening, log[:index])
        if point.then == "lost" and (reason := why_it_lost(game, move, point.line)):
            told["reason"] = asdict(reason)
    return told


def _some_never_seen(variant: Variant, opening: Opening, log: Sequence[Move]) -> bool:
    game = Game(variant, opening)
    unseen = list(game.hidden)
    for move in log:
        for pile in game.play(move):
            unseen[pile] = min(unseen[pile], game.hidden[pile])
    return any(unseen)
