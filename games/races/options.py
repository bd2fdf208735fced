"""What a host may choose."""

from typing import Annotated

from pydantic import BaseModel, BeforeValidator, Field

from games.deals.pool import WantedDifficulty, want
from games.engine.variants import find_variant
from games.races.models import Room
from games.typed_text import any_case


class RoomOptions(BaseModel):
    """Whatever is left out stays as it is."""

    variant: str | None = None
    difficulty: Annotated[WantedDifficulty, BeforeValidator(any_case)] | None = None
    minutes: Annotated[int, Field(ge=1, le=60)] | None = None
    undo: bool | None = None
    open_boards: bool | None = None
    locked: bool | None = None

    def apply_to(self, room: Room) -> None:
        if self.variant is not None and (variant := find_variant(self.variant)).slug != room.slug:
            room.slug, room.minutes = variant.slug, variant.race_minutes
            want(variant)
        chosen = self.model_dump(include=set(RoomOptions.model_fields), exclude_none=True)
        for option in chosen.keys() - {"variant"}:
            setattr(room, option, chosen[option])
