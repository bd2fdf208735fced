"""An attempt's result, as every report gives it."""

from pydantic import BaseModel, Field

from games.attempts.assists import was_helped
from games.attempts.models import Attempt, Forfeit, State, Unranked


class Result(BaseModel):
    attempt: int
    state: State
    best: int = Field(description="The most cards ever banked.")
    time_ms: int = Field(description="When `best` was reached.")
    unranked_because: str | None
    helped: bool = Field(description="A hint or a rescue was given.")
    too_fast: bool = Field(description="It was faster than a person can play.")
    head_start: int = Field(description="In tenths of the way; 0 for none.")


def result_of(attempt: Attempt) -> Result:
    return Result(
        attempt=attempt.pk,
        state=State(attempt.state),
        best=attempt.best,
        time_ms=attempt.best_ms,
        unranked_because=attempt.unranked_because,
        helped=was_helped(attempt),
        too_fast=attempt.forfeit == Forfeit.PACE or attempt.unranked == Unranked.PACE,
        head_start=attempt.head_start,
    )
