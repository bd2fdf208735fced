"""A game's review as it is stored, and what is added when it is read. Reasons are codes."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from games.engine.cards import SYMBOLS
from games.engine.game import Game
from games.engine.moves import Move, format_move, kept_moves, parse_move
from games.engine.shuffle import Opening
from games.engine.variant import Variant
from games.errors import Message
from games.solver.plans import Plan, explain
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


def explained(
    variant: Variant, opening: Opening, log: Sequence[Move], summary: dict[str, Any]
) -> dict[str, Any]:
    """The summary with its line's plans, which are not stored, so that old reviews have them too.

    What this adds names cards of the line, and is as secret as the line is.
    """
    moves, made = list(kept_moves(log).values()), summary["winnable_until"] or 0
    game = Game.after(variant, opening, moves[:made])
    line = [parse_move(variant, move) for move in summary["line"]]
    lost_by = summary["move"] if summary["then"] == "lost" else None
    clash = lost_by and find_clash(game, parse_move(variant, lost_by), line)
    plans = [_written(variant, plan) for plan in explain(game, line)]
    return summary | {"plans": plans, "clash": clash and asdict(clash)}


def find_clash(game: Game, move: Move, line: list[Move]) -> Message | None:
    """How a losing move got in the way of the line: the first use that it has for either pile."""
    game, stock = game.copy(), game.variant.stock
    if stock in (move.source, move.target):
        return Message("clash_stock")
    card = SYMBOLS[game.piles[move.source][-move.cards]]
    for step in line:
        source, target, cards = step
        other = SYMBOLS[game.piles[source][-cards]]
        if step == move or {source, target} == {stock, move.source}:
            return Message("clash_too_soon", card=card)
        if source == move.source:
            return Message("clash_card_needed", card=other)
        if source == move.target:
            return Message("clash_covered", card=other)
        if target == move.target:
            return Message("clash_twin" if other == card else "clash_place_taken", card=other)
        if target == move.source:
            top = SYMBOLS[game.piles[move.source][-1]]
            return Message("clash_holder_gone", card=other, top=top)
        game.play(step)
    return None


def _written(variant: Variant, plan: Plan) -> dict[str, Any]:
    target = plan.target
    return {
        "moves": [format_move(variant, move) for move in plan.moves],
        "why": asdict(plan.why),
        "target": target and {"pile": variant.piles[target.pile].name, "position": target.position},
        "technique": plan.technique,
    }


def _some_never_seen(variant: Variant, opening: Opening, log: Sequence[Move]) -> bool:
    game = Game(variant, opening)
    unseen = list(game.hidden)
    for move in log:
        for pile in game.play(move):
            unseen[pile] = min(unseen[pile], game.hidden[pile])
    return any(unseen)
