"""What a host may choose."""

from typing import Annotated

from pydantic import BaseModel, BeforeValidator, Field

from games.deals.pool import WantedDifficulty, want
from games.engine.variants import find_variant
from games.errors import Refusal
from games.races.models import Room
from games.typed_text import any_case

LONGEST_RACE_MINUTES = 60
MAX_ROUNDS = 12


class RoomOptions(BaseModel):
    """Whatever is left out stays as it is, but a default time limit follows the variant."""

    variant: str | None = None
    difficulty: Annotated[WantedDifficulty, BeforeValidator(any_case)] | None = None
    minutes: int | None = None
    rounds: int | None = Field(default=None, ge=1, le=MAX_ROUNDS)
    last_call: int | None = Field(
        default=None,
        ge=0,
        le=LONGEST_RACE_MINUTES,
        description="The minutes allowed after a person's first clear; 0 for all that are left.",
    )
    undo: bool | None = None
    open_boards: bool | None = None
    head_starts: bool | None = Field(
        default=None, description="Whether the server sets head starts after every round."
    )
    locked: bool | None = None

    def apply_to(self, room: Room) -> None:
        if self.minutes is not None and not 1 <= self.minutes <= LONGEST_RACE_MINUTES:
            raise Refusal("time_limit_out_of_range", most=LONGEST_RACE_MINUTES)
        if self.variant is not None and (variant := find_variant(self.variant)).slug != room.slug:
            if not room.slug or room.minutes == room.variant.race_minutes:
                room.minutes = variant.race_minutes
            room.slug = variant.slug
            want(variant)
        chosen = self.model_dump(include=set(RoomOptions.model_fields), exclude_none=True)
        for option in chosen.keys() - {"variant"}:
            setattr(room, option, chosen[option])


def terms_of(room: Room) -> tuple[object, ...]:
    """What a player agrees to by being ready."""
    rules = room.slug, room.difficulty, room.minutes, room.last_call, room.undo
    return *rules, room.open_boards, room.head_starts, room.allows_head_starts()
