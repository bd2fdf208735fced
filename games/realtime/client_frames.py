"""The frames that a client may send. See games/frames.py for the server's, and for changes."""

from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, Field, TypeAdapter, ValidationError

from games.errors import Refusal, TooLarge, invalid
from games.races.head_starts import MOST_TENTHS
from games.races.options import RoomOptions
from games.solver.bots import Strength
from games.typed_text import any_case

MAX_FRAME_SIZE = 4096

Id = Annotated[int, Field(ge=0, lt=2**63)]


class MoveFrame(BaseModel):
    type: Literal["move"]
    attempt: Id
    n: Annotated[int, Field(strict=True, gt=-(2**53), lt=2**53)]
    move: Annotated[str, Field(max_length=200)]
    epoch: int | None = None


class AttemptFrame(BaseModel):
    type: Literal["resign", "pause", "resume"]
    attempt: Id


class PlainFrame(BaseModel):
    type: Literal["ping", "sync", "start", "leave", "enter", "still_playing"]


class ReadyFrame(BaseModel):
    type: Literal["ready"]
    ready: bool = True


class PractisingFrame(BaseModel):
    type: Literal["practising"]
    practising: bool = True


class HoldFrame(BaseModel):
    type: Literal["hold"]
    hold: bool = True


class SettingsFrame(RoomOptions):
    type: Literal["settings"]


class AddBotFrame(BaseModel):
    type: Literal["add_bot"]
    strength: Annotated[Strength, BeforeValidator(any_case)]


class RemoveFrame(BaseModel):
    type: Literal["remove"]
    player: Id


class HeadStartFrame(BaseModel):
    type: Literal["head_start"]
    player: Id
    tenths: Annotated[int, Field(strict=True, ge=0, le=MOST_TENTHS)] | None


class ReactFrame(BaseModel):
    type: Literal["react"]
    emoji: Literal["👏", "😂", "😮", "😭", "🔥", "👋"]


class WatchFrame(BaseModel):
    type: Literal["watch"]
    player: Id | None


ClientFrame = (
    MoveFrame
    | AttemptFrame
    | PlainFrame
    | ReadyFrame
    | PractisingFrame
    | HoldFrame
    | SettingsFrame
    | AddBotFrame
    | RemoveFrame
    | HeadStartFrame
    | ReactFrame
    | WatchFrame
)
_FRAMES: TypeAdapter[ClientFrame] = TypeAdapter(Annotated[ClientFrame, Field(discriminator="type")])


def parse_frame(text: str | None) -> ClientFrame:
    if text is None:
        raise Refusal("binary_frame")
    if len(text) > MAX_FRAME_SIZE:
        raise TooLarge("frame_too_large", most=MAX_FRAME_SIZE)
    try:
        return _FRAMES.validate_json(text)
    except ValidationError as error:
        raise invalid(error.errors()) from None
