"""Help in a game. In a ranked one a pause costs its time, and anything more costs the win."""

from datetime import timedelta

from django.db import transaction

from games import clock
from games.attempts.log import moves_in
from games.attempts.models import Attempt, Forfeit, GivenHint, State, Unranked
from games.attempts.search_processes import FOR_HINTS
from games.attempts.starting import start_clock
from games.attempts.storage import read_log
from games.engine.moves import Move, encode_move, kept_moves, pack_moves, unpack_moves
from games.errors import Conflict, Forbidden
from games.solver.hints import Hint, LastHint, suggest


def hint(attempt: Attempt) -> tuple[Hint, int]:
    """The blind player's next move, and the number of moves that it follows."""
    check_can_be_helped(attempt, Forfeit.HINT)
    deal, moves = attempt.deal, moves_in(read_log(attempt))
    latest = attempt.hints.filter(after__lte=len(moves)).order_by("after").last()
    last = latest and LastHint(latest.after, tuple(unpack_moves(bytes(latest.plan))), latest.step)
    found = FOR_HINTS.think(attempt.player_id, suggest, deal.variant, deal.opening, moves, last)
    give_help(attempt.pk, Forfeit.HINT, len(moves), helps=found.move is not None or found.lost)
    if found.move is not None:
        given = GivenHint(
            attempt=attempt,
            after=len(moves),
            move=encode_move(found.move),
            plan=pack_moves(found.plan),
            step=found.step,
        )
        GivenHint.objects.bulk_create([given], ignore_conflicts=True)
    return found, len(moves)


def was_hinted(attempt: Attempt, log: list[Move], index: int) -> bool:
    """Whether a hint suggested this move of the log, even if others were tried and undone first."""
    alike = attempt.hints.filter(after__lte=index, move=encode_move(log[index]))
    if (latest := alike.order_by("after").last()) is None:
        return False
    then, now = (list(kept_moves(log[:n]).values()) for n in (latest.after, index))
    return then == now


def check_can_be_helped(attempt: Attempt, kind: Forfeit) -> None:
    _check_allowed(attempt, kind)
    if attempt.paused_at:
        raise Conflict("game_paused")


@transaction.atomic
def give_help(attempt_id: int, kind: Forfeit, after_moves: int, *, helps: bool) -> None:
    """Call this between finding an answer and sending it.

    If the game has changed it refuses, as an answer about an earlier position would be free help.
    """
    attempt = Attempt.objects.select_for_update().get(pk=attempt_id)
    check_can_be_helped(attempt, kind)
    if attempt.move_count != after_moves:
        raise Conflict("moved_while_thinking")
    start_clock(attempt)
    if helps:
        give_up_the_win(attempt_id, kind)


def give_up_the_win(attempt_id: int, help_taken: Forfeit) -> None:
    """An unranked game has none to give up, but its result is listed as helped."""
    Attempt.objects.filter(pk=attempt_id, forfeit="").update(forfeit=help_taken)


def was_helped(attempt: Attempt) -> bool:
    return attempt.forfeit in (Forfeit.HINT, Forfeit.RESCUE) or attempt.unranked == Unranked.HINT


@transaction.atomic
def pause(attempt_id: int) -> None:
    attempt = Attempt.objects.select_for_update().get(pk=attempt_id)
    _check_allowed(attempt, "pause")
    attempt.paused_at = attempt.paused_at or clock.now()
    attempt.save(update_fields=["paused_at"])


@transaction.atomic
def resume(attempt_id: int) -> None:
    attempt = Attempt.objects.select_for_update().get(pk=attempt_id)
    if attempt.paused_at and attempt.state == State.PLAYING:
        rest = (clock.now() - attempt.paused_at) // timedelta(milliseconds=1)
        attempt.paused_at = None
        attempt.paused_ms += 0 if attempt.ranked else max(rest, 0)
        attempt.save(update_fields=["paused_at", "paused_ms"])


def _check_allowed(attempt: Attempt, assist: str) -> None:
    if assist not in attempt.assists:
        raise Forbidden("no_help_allowed")
    if attempt.state != State.PLAYING:
        raise Conflict("game_over")
