"""What the review's search can tell a player whose game is not over."""

from typing import Literal

from django.db.models import Case, When
from pydantic import BaseModel, Field

from games.attempts.assists import give_up_the_win
from games.attempts.log import moves_in
from games.attempts.models import Attempt, Forfeit, State
from games.attempts.storage import read_log
from games.attempts.thinker import think
from games.engine.moves import kept_moves, parse_move
from games.errors import Conflict, Forbidden
from games.reviews.models import Review
from games.solver.judge import Settled, judge_position
from games.solver.proving import Solution, Verdict
from games.solver.review import find_turning_point
from games.threads import step_aside

VERDICT_WORK = 100_000
"""About half a CPU second: see `Judge.work`."""
_RESCUE_SECONDS = 1.5
_MAX_WAITING = 6
_REVIEWS_RECALLED = 3


class Rescue(BaseModel):
    undo: int | None = Field(description="How many moves to undo; null if no win was found at all.")
    then: Literal["lost", "unknown"] | None = Field(description="As in a review.")
    n: int = Field(description="The length of the log that this is about.")


class Winnable(BaseModel):
    verdict: Verdict
    n: int = Field(description="The length of the log that this is about.")


def rescue(attempt: Attempt) -> Rescue:
    """How far back the last position lies that is known to be winnable."""
    step_aside("searches", most=_MAX_WAITING)
    give_up_the_win(attempt.pk, Forfeit.RESCUE)
    deal, log = attempt.deal, moves_in(read_log(attempt))
    point = think(
        find_turning_point, deal.variant, deal.opening, log, deal.solution, _RESCUE_SECONDS
    )
    undo = None if point.winnable_until is None else len(kept_moves(log)) - point.winnable_until
    return Rescue(undo=undo, then=point.then, n=len(log))


def keeps_the_win(attempt: Attempt) -> Winnable:
    """The verdict on a practice's position."""
    if attempt.deal.secret or attempt.ranked:
        raise Forbidden("Only a practice game can ask that.")
    if attempt.state != State.PLAYING:
        raise Conflict("That game is over.")
    step_aside("searches", most=_MAX_WAITING)
    deal, log = attempt.deal, moves_in(read_log(attempt))
    settled = _settled_before(attempt)
    verdict = think(judge_position, deal.variant, deal.opening, log, VERDICT_WORK, settled)
    return Winnable(verdict=verdict, n=len(log))


def _settled_before(attempt: Attempt) -> list[Settled]:
    """A review had longer to search, and the practice that follows it must not say less."""
    deal = attempt.deal
    settled = [Settled([], Solution("winnable", deal.solution))] if deal.proven else []
    reviews = Review.objects.filter(attempt__deal=deal, summary__isnull=False).order_by(
        Case(When(attempt__player=attempt.player_id, then=0), default=1), "-asked_at"
    )
    for log, summary in reviews.values_list("attempt__log", "summary")[:_REVIEWS_RECALLED]:
        assert summary is not None
        moves, made = list(kept_moves(moves_in(bytes(log))).values()), summary["winnable_until"]
        if made is not None:
            line = [parse_move(deal.variant, move) for move in summary["line"]]
            settled.append(Settled(moves[:made], Solution("winnable", line)))
        if summary["then"] == "lost":
            lost = [] if made is None else moves[: made + 1]
            settled.append(Settled(lost, Solution("unwinnable", [])))
    return settled
