"""A lead-in is the moves that are made for a player: a practice's position, or a head start.

It is the beginning of the attempt's log, timed at zero.
"""

from games.attempts.log import pack_entry
from games.attempts.models import Attempt
from games.attempts.storage import Append, store_appends
from games.engine.game import Game
from games.engine.moves import Move


def begin_after(attempt: Attempt, moves: list[Move]) -> bytes:
    """Set an unsaved attempt's counts to what these moves leave. Returns their log."""
    attempt.lead_in = len(moves)
    attempt.banked = attempt.best = Game.after(attempt.variant, attempt.deal.opening, moves).banked
    return b"".join(pack_entry(move, 0) for move in moves)


def store_lead_in(attempt: Attempt, log: bytes) -> None:
    """Call this once the attempt is saved."""
    if log:
        store_appends([Append(attempt.pk, 0, log, attempt.banked, attempt.best, 0)])
        attempt.move_count = attempt.lead_in
