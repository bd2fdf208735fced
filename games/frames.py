"""The frames that the server sends. They are plain dicts, so only mypy spends time on them.

After a change here or in realtime/client_frames.py, run `python -m tests.support.frame_types`
to rewrite the browser's types, and describe the change in docs/protocol.md. Tests check both.
"""

from typing import Literal, TypedDict

from games.attempts.log import Timeline
from games.attempts.models import Assist, Mode, State
from games.engine.game import View

Ending = Literal[State.CLEARED, State.RESIGNED, State.TIMED_OUT]
Phase = Literal["lobby", "countdown", "racing", "results"]
HighlightCode = Literal[
    "won_with_first_solve",
    "rounds_won",
    "best_time",
    "first_unaided",
    "close_finish",
    "first_solve",
    "solved",
    "most_cards",
    "nearly",
    "improved",
    "cards_home",
    "cards_added",
    "took_part",
]
"""Best first."""


class BoardFrame(TypedDict):
    type: Literal["board"]
    attempt: int
    n: int
    piles: View
    variant: str
    mode: Mode
    state: State | Literal["paused"]
    banked: int
    best: int
    elapsed_ms: int
    paused_ms: int
    deadline_at: int
    undo: bool
    assists: list[Assist]
    ranked: bool
    unranked_because: str | None
    seed: str | None
    proven: bool
    difficulty: str | None
    moves: list[str]
    lead_in: int
    head_start: int | None
    standing: list[tuple[str, str, int, bool, bool]]
    epoch: int


class AckFrame(TypedDict):
    type: Literal["ack"]
    n: int
    piles: View


class RejectFrame(TypedDict):
    type: Literal["reject"]
    n: int
    code: str
    reason: str


class EndedFrame(TypedDict):
    type: Literal["ended"]
    attempt: int
    state: Ending
    best: int
    time_ms: int
    ranked: bool
    unranked_because: str | None
    deal: int


class StorageFrame(TypedDict):
    type: Literal["storage"]
    ok: bool


class Ghost(TypedDict):
    id: int
    name: str
    bot: str | None
    timeline: Timeline
    best: int
    time_ms: int
    paused: bool
    helped: bool
    head_start: int
    own: bool


class GhostsFrame(TypedDict):
    type: Literal["ghosts"]
    ghosts: list[Ghost]


class ErrorFrame(TypedDict):
    type: Literal["error"]
    code: str
    reason: str


class PongFrame(TypedDict):
    type: Literal["pong"]
    now: int


class RoomSettings(TypedDict):
    variant: str
    difficulty: str
    minutes: int
    rounds: int
    last_call: int
    undo: bool
    open_boards: bool
    head_starts: bool
    locked: bool


class RoomRace(TypedDict):
    deal: int
    number: int
    variant: str
    cards: int
    difficulty: str | None
    wanted_difficulty: str
    minutes: int
    last_call: int
    fingerprint: str
    starts_at: int
    ends_at: int
    ends_because: str
    deadline_at: int
    entry_until: int
    waiting_since: int | None
    undo: bool
    open_boards: bool
    seed: str | None


class RoomSeries(TypedDict):
    id: int | None
    round: int
    rounds: int
    deals: list[int]
    champions: list[int] | None
    previous: int | None


class Highlight(TypedDict):
    code: HighlightCode
    values: dict[str, int]


class FormerPlayer(TypedDict):
    id: int
    label: str


class RoomPlayer(TypedDict):
    id: int
    name: str
    label: str
    worded: bool
    emblem: int
    bot: str | None
    seated: bool
    removed: bool
    ready: bool
    practising: bool
    connected: bool
    away: bool
    wins: int
    points: int
    round_points: int | None
    rank: int | None
    rank_before: int | None
    head_start: int
    head_start_fixed: bool
    race_head_start: int
    attempt: int | None
    state: State | None
    banked: int
    best: int
    time_ms: int | None
    place: int | None
    highlight: Highlight | None
    caveats: list[str]
    unranked_because: str | None


class RoomClub(TypedDict):
    requests: int


class RoomFrame(TypedDict):
    type: Literal["room"]
    code: str
    now: int
    phase: Phase
    host: int | None
    public: bool
    auto_start_at: int | None
    may_hold: bool
    dealing: bool
    settings: RoomSettings
    wide_gap: bool
    race: RoomRace | None
    series: RoomSeries
    club: RoomClub | None
    players: list[RoomPlayer]
    left: list[FormerPlayer]


class ProgressFrame(TypedDict):
    type: Literal["progress"]
    banked: dict[str, int]


class ReactionFrame(TypedDict):
    type: Literal["reaction"]
    player: int
    emoji: str


class WatchedFrame(TypedDict):
    type: Literal["watched"]
    player: int
    n: int
    piles: View


ServerFrame = (
    BoardFrame
    | AckFrame
    | RejectFrame
    | EndedFrame
    | StorageFrame
    | GhostsFrame
    | ErrorFrame
    | PongFrame
    | RoomFrame
    | ProgressFrame
    | ReactionFrame
    | WatchedFrame
)
