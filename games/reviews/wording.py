"""A stored review in its reader's language, as the API and the command give it."""

from collections.abc import Sequence
from typing import Any

from games.engine.cards import SYMBOLS
from games.engine.game import Game
from games.engine.moves import Move, format_move, kept_moves, parse_move
from games.engine.shuffle import Opening
from games.engine.variant import Variant
from games.errors import Message
from games.sentences import word
from games.sentences.techniques import link_to
from games.solver.plans import explain
from games.solver.reasons import ADVICE, find_clash
from games.solver.steps import Step, joined
from games.solver.techniques import Technique, techniques_of

_AVOIDED_BY = {
    "no_ace_or_king_to_end": Technique.LAST_CARD,
    "waste_covered": Technique.WASTE_FIRST,
    "last_space_filled": Technique.CELLS,
}
"""By the reason for a loss."""


def verdict_alone(summary: dict[str, Any]) -> dict[str, Any]:
    """While the deal is secret: no line, and nothing that is drawn from it or from unseen cards."""
    verdict = {name: value for name, value in summary.items() if name != "line"}
    # That no card is left to come last says something of those that are face down.
    return verdict | {"reason": None if summary["hidden"] else _reason(summary)}


def whole_review(
    variant: Variant, opening: Opening, log: Sequence[Move], summary: dict[str, Any]
) -> dict[str, Any]:
    """Plans are worked out here and not stored, so that reviews of any age have them."""
    moves = list(kept_moves(log).values())
    game = Game.after(variant, opening, moves[: summary["winnable_until"] or 0])
    line = [parse_move(variant, move) for move in summary["line"]]
    clash = summary["move"] and find_clash(game, parse_move(variant, summary["move"]), line)
    lesson = summary["reason"] and _AVOIDED_BY.get(summary["reason"]["code"])
    return summary | {
        "reason": _reason(summary, game),
        "technique": link_to(lesson, variant) if lesson in techniques_of(variant) else None,
        "clash": clash and word(joined([clash, ADVICE[clash.code]])),
        "plans": [
            {
                "moves": [format_move(variant, move) for move in plan.moves],
                "steps": [_worded(variant, step) for step in plan.steps],
            }
            for plan in explain(game, line)
        ],
    }


def _reason(summary: dict[str, Any], before: Game | None = None) -> str | None:
    """It names a card only when given the position before the move."""
    if not (reason := summary["reason"]):
        return None
    if reason["code"] == "waste_covered" and before and before.variant.waste is not None:
        covered = before.piles[before.variant.waste][-1]
        return word(Message("waste_card_covered", card=SYMBOLS[covered]))
    return word(Message(reason["code"], **reason["values"]))


def _worded(variant: Variant, step: Step) -> dict[str, Any]:
    target = step.target
    return {
        "action": word(step.action),
        "why": word(joined(step.reasons)) if step.reasons else "",
        "goal": step.goal and word(step.goal),
        "target": target and {"pile": variant.piles[target.pile].name, "index": target.position},
        "technique": step.technique and link_to(step.technique, variant),
    }
