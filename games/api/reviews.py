"""Where a game was lost."""

from functools import partial
from typing import Any, Literal

from django.http import HttpRequest
from ninja import Field, Router, Schema, Status

from games.api.attempts import CardPlace, TechniqueLink
from games.api.auth import allowed_to_play, caller
from games.api.waiting import waiting_for_search
from games.attempts.access import closed_deal, find_attempt, own_attempt
from games.players.sessions import visitor
from games.reviews.access import review_of, turning_points
from games.reviews.rescue import Rescue, Winnable, keeps_the_win, rescue_game
from games.throttles import HINTS, REVIEWS

router = Router(tags=["Reviews"])

_HINTS_A_RESCUE, _HINTS_A_VERDICT = 6, 2


class Verdict(Schema):
    winnable_until: int | None = Field(
        description="The most standing moves after which a win was found; null if none was."
    )
    then: Literal["lost", "unknown"] | None = Field(
        description="What is known of the next position; null if the game ends there."
    )
    move_number: int | None = Field(description="The next move's place in the log, from 1.")
    lead_in: int = Field(description="How many of the log's moves were made for the player.")
    own_move_number: int | None = Field(
        description="The next move's place among the player's own standing moves, from 1; 0 if it "
        "was made for them. Pages show this one."
    )
    banked: int = Field(description="The cards banked in the last winnable position.")


class PlanStep(Schema):
    action: str = Field(description="The move in words.")
    why: str = Field(description="What it is for. It may be empty.")
    goal: str | None = Field(description="What the plan is after, until the move that does it.")
    target: CardPlace | None = Field(description="The goal's card, if in view.")
    technique: TechniqueLink | None


class Plan(Schema):
    moves: list[str]
    steps: list[PlanStep] = Field(description="One for each move.")


class Review(Verdict):
    line: list[str] = Field([], description="Clears the deal from there. Absent while secret.")
    plans: list[Plan] = Field([], description="`line`, cut into plans. Absent while secret.")
    clash: str | None = Field(
        None, description="How `move` differs from `line`, with advice. Absent while secret."
    )
    technique: TechniqueLink | None = Field(
        None, description="What would have avoided `reason`. Absent while secret."
    )
    solved: bool
    move: str | None = Field(description="The next move: the one that lost, if `then` is `lost`.")
    reason: str | None = Field(description="What that move did for good, if that is plain.")
    hidden: bool = Field(description="Whether the player had yet to see some card by then.")
    hinted: bool = Field(description="Whether a hint had suggested `move`.")


class Waiting(Schema):
    detail: str


class TurningPoint(Verdict):
    attempt: int
    at_ms: int | None = Field(description="When that next move was made.")


class TurningPoints(Schema):
    turning_points: list[TurningPoint]
    waiting: int = Field(description="How many are still being worked out.")


@router.get(
    "/attempts/{int:attempt_id}/review", response={200: Review, 202: Waiting}, exclude_unset=True
)
def review(request: HttpRequest, attempt_id: int) -> Status[dict[str, Any]]:
    """The last position of a finished game from which a win was found; 202 while that is being
    worked out. While the deal is secret, only for the game's own player, and without `line` or
    what is said of it."""
    summary = review_of(
        find_attempt(attempt_id), visitor(request), partial(REVIEWS.charge, request)
    )
    if summary is None:
        return Status(202, {"detail": "The review is being worked out. Ask again in a second."})
    return Status(200, summary)


@router.get("/deals/{int:deal_id}/turning-points", response=TurningPoints)
def race_turning_points(request: HttpRequest, deal_id: int) -> dict[str, Any]:
    """The verdict on each racer who moved and did not clear; 403 while the deal is secret."""
    charge = partial(REVIEWS.charge, request)
    points, waiting = turning_points(closed_deal(deal_id), visitor(request), charge)
    return {"turning_points": points, "waiting": waiting}


@router.post("/attempts/{int:attempt_id}/rescue", response=Rescue, auth=allowed_to_play)
def rescue(request: HttpRequest, attempt_id: int) -> Rescue:
    """How far to undo to a position that can be won. It costs the win unless `undo` is 0. 409,
    at no cost, if the game changes meanwhile."""
    HINTS.charge(request, _HINTS_A_RESCUE)
    return waiting_for_search(own_attempt(caller(request), attempt_id), rescue_game)


@router.post("/attempts/{int:attempt_id}/winnable", response=Winnable, auth=allowed_to_play)
def winnable(request: HttpRequest, attempt_id: int) -> Winnable:
    """Whether your practice game can still be won. Only on a deal that is no longer secret."""
    HINTS.charge(request, _HINTS_A_VERDICT)
    return waiting_for_search(own_attempt(caller(request), attempt_id), keeps_the_win)
