"""Telling a result that no person could have reached so fast."""

from collections.abc import Iterator

from games.attempts.log import ENTRY_BYTES, entries, replay
from games.deals.models import Deal
from games.engine.game import Game
from games.engine.moves import UNDO, Move

MAX_ACTIONS_A_SECOND = 8
MIN_MOVES = 30


def is_too_fast(deal: Deal, log: bytes, lead_in: int = 0) -> bool:
    """Judges their own moves that reached the result: a clear, or the most cards ever banked."""
    game, log = replay(deal, log[: lead_in * ENTRY_BYTES]), log[lead_in * ENTRY_BYTES :]
    best, too_fast = game.banked, False
    for moves, (actions, ms) in enumerate(_actions_so_far(game, log), start=1):
        if game.banked > best:
            best = game.banked
            too_fast = moves >= MIN_MOVES and actions * 1000 > MAX_ACTIONS_A_SECOND * ms
    return too_fast


def _actions_so_far(game: Game, log: bytes) -> Iterator[tuple[int, int]]:
    """Plays the log. After each move: the actions, and their time, less any run of Finish's."""
    unseen = list(game.hidden)
    actions, last_gesture, counted = 0, None, (0, 0)
    for move, ms in entries(log):
        gesture, banked, all_seen = _gesture_of(game, move), game.banked, not any(unseen)
        actions += gesture is None or gesture != last_gesture
        last_gesture = gesture
        for pile in game.play(move):
            unseen[pile] = min(unseen[pile], game.hidden[pile])
        banks = game.banked > banked and not move.takes_back
        turns_stock = game.variant.stock in (move.source, move.target)
        if not (all_seen and (banks or turns_stock)):
            counted = actions, ms
        yield counted


def _gesture_of(game: Game, move: Move) -> tuple[bool, int, int] | None:
    """Equal for successive moves that one drag can make, or that one Undo can take back."""
    source, target, *_ = game.undo_stack[-1] if move == UNDO else move
    return None if game.variant.stock in (source, target) else (move == UNDO, source, target)
