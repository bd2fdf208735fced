"""What the review's search can tell a player whose game is not over."""

import time
from typing import Literal

from django.db.models import Case, When
from pydantic import BaseModel, Field

from games.attempts.assists import check_can_be_helped, give_help
from games.attempts.log import moves_in
from games.attempts.models import Attempt, Forfeit, Mode, State
from games.attempts.search_processes import FOR_SEARCHES
from games.attempts.starting import start_clock
from games.attempts.storage import read_log
from games.engine.moves import kept_moves, parse_move
from games.errors import Conflict, Forbidden
from games.reviews.models import Review
from games.solver.judge import Settled, judge_position
from games.solver.proving import Solution, Verdict
from games.solver.review import find_turning_point

VERDICT_WORK = 100_000
"""About half a CPU second: see `Judge.work`."""
_RESCUE_SECONDS = 1.5
RANKED_RESCUE_SECONDS = 2.0
"""While the win is at stake, every answer takes this long. Or a player could tell from a slow
search that the game is lost, and move in time to pay nothing."""
_REVIEWS_RECALLED = 3


class Rescue(BaseModel):
    undo: int | None = Field(description="How many moves to undo; null if no win was found at all.")
    then: Literal["lost", "unknown"] | None = Field(description="As in a review.")
    n: int = Field(description="The length of the log that this is about.")


class Winnable(BaseModel):
    verdict: Verdict
    n: int = Field(description="The length of the log that this is about.")


def rescue_game(attempt: Attempt) -> Rescue:
    """How far back the last position lies that is known to be winnable."""
    check_can_be_helped(attempt, Forfeit.RESCUE)
    deal, log = attempt.deal, moves_in(read_log(attempt))
    standing, answer_at = len(kept_moves(log)), time.monotonic() + RANKED_RESCUE_SECONDS
    settled = _settled_before(attempt) if attempt.mode == Mode.PRACTICE else []
    question = deal.variant, deal.opening, log, deal.solution, _RESCUE_SECONDS, settled
    point = FOR_SEARCHES.think(attempt.player_id, find_turning_point, *question)
    undo = None if point.winnable_until is None else standing - point.winnable_until
    if standing and attempt.ranked and not attempt.forfeit:
        time.sleep(max(answer_at - time.monotonic(), 0))
    give_help(attempt.pk, Forfeit.RESCUE, len(log), helps=bool(undo))
    return Rescue(undo=undo, then=point.then, n=len(log))


def keeps_the_win(attempt: Attempt) -> Winnable:
    """The verdict on a practice's position."""
    if attempt.deal.secret or attempt.ranked:
        raise Forbidden("practice_only")
    if attempt.state != State.PLAYING:
        raise Conflict("game_over")
    deal, log = attempt.deal, moves_in(read_log(attempt))
    question = deal.variant, deal.opening, log, VERDICT_WORK, _settled_before(attempt)
    verdict = FOR_SEARCHES.think(attempt.player_id, judge_position, *question)
    start_clock(attempt)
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
