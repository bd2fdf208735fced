"""A room as one process knows it: the latest snapshot, and its sockets here."""

import asyncio
from bisect import bisect_right
from typing import Protocol

import orjson

from games import clock
from games.attempts.models import State
from games.frames import ServerFrame
from games.races.seating import mark_connected
from games.races.snapshot import Snapshot, take_snapshot
from games.realtime.client import Client
from games.realtime.database import in_database
from games.realtime.watching import Watching

_GATHERING_SECONDS = 0.22
"""Changes within this time share one progress frame, which saves a third of those frames."""
_FINAL_APPROACH_SECONDS = 0.5


class Member(Protocol):
    """A socket in a room."""

    client: Client

    def see_room(self, snapshot: Snapshot, frame: str) -> None: ...


class LiveRoom:
    def __init__(self, room_id: int) -> None:
        self.room_id = room_id
        self.members: set[Member] = set()
        self.snapshot: Snapshot | None = None
        self.stale = True
        """The database has changed since the snapshot, and no reload has begun."""
        self.watching = Watching()
        self.racer_of: dict[int, int] = {}
        """The player of each attempt in the running race."""
        self._progress: dict[int, tuple[int, int]] = {}
        """For each player, their moves so far and their banked cards."""
        self._progress_unsent = False
        self._phase_sent = ""
        self.loading = asyncio.Lock()
        self._starter: asyncio.Task[None] | None = None

    async def welcome(self, member: Member, version: int) -> None:
        """Show the room to a newcomer, who saw `version` in the database when admitted."""
        self.members.add(member)
        if snapshot := self.snapshot:
            seat = snapshot.seats.get(member.client.player_id)
            returning = seat is not None and seat.seated and not seat.present
            # If the machine's clock was set back, a race can be in its countdown again.
            unsent = snapshot.phase(clock.now()) != self._phase_sent
            self.stale |= returning or unsent or snapshot.room.version < version
        if not await self.refresh() and self.snapshot:
            member.see_room(self.snapshot, self._render(self.snapshot))

    async def refresh(self) -> bool:
        """Load the room and show it to everyone, if it has changed."""
        async with self.loading:
            if not self.stale:
                return False
            self.stale = False
            try:
                present = {member.client.player_id for member in self.members}
                snapshot = await in_database(_snapshot_with_present, self.room_id, present)
            except BaseException:
                self.stale = True
                raise
            self._adopt(snapshot)
            self.show()
            return True

    def show(self) -> None:
        if snapshot := self.snapshot:
            self._phase_sent = snapshot.phase(clock.now())
            frame = self._render(snapshot)
            for member in list(self.members):
                member.see_room(snapshot, frame)
            self._await_start()

    def broadcast(self, frame: ServerFrame) -> None:
        text = orjson.dumps(frame).decode()
        for member in list(self.members):
            member.client.outbox.post(text)

    def moves_of(self, player_id: int) -> int:
        return max(self._progress.get(player_id, (0, 0))[0], 0)

    def note_progress(self, attempt_id: int, n: int, banked: int) -> bool:
        """Returns whether it may be news to other processes."""
        player_id = self.racer_of.get(attempt_id)
        return player_id is None or self._count(player_id, n, banked)

    def _count(self, player_id: int, n: int, banked: int) -> bool:
        """Keep the later of two counts. Returns whether the banked cards changed."""
        known_n, known_banked = self._progress.get(player_id, (-1, -1))
        if n <= known_n:
            return False
        self._progress[player_id] = n, banked
        if banked != known_banked and not self._progress_unsent:
            self._progress_unsent = True
            asyncio.get_running_loop().call_later(_GATHERING_SECONDS, self._send_progress)
        return banked != known_banked

    def tick(self) -> bool:
        """Returns whether a bot has just cleared, which calls for a reload."""
        self._await_start()
        return self._move_bots(self.snapshot) if self.snapshot else False

    def _send_progress(self) -> None:
        self._progress_unsent = False
        banked = {str(player): count for player, (_, count) in self._progress.items()}
        self.broadcast({"type": "progress", "banked": banked})

    def _await_start(self) -> None:
        """Ticks are 250 ms apart, too coarse for a fair start, so a timer ends the countdown."""
        race = self.snapshot.room.race if self.snapshot else None
        if race and self._phase_sent == "countdown" and (not self._starter or self._starter.done()):
            starts_at = race.starts_at.timestamp()
            if starts_at - clock.seconds() < _FINAL_APPROACH_SECONDS:
                self._starter = asyncio.create_task(self._show_start(starts_at))

    async def _show_start(self, starts_at: float) -> None:
        while (wait := starts_at - clock.seconds()) > -0.0005:
            await asyncio.sleep(max(wait, 0.001))
        if self._phase_sent == "countdown":
            self.show()

    def _adopt(self, snapshot: Snapshot) -> None:
        if self.snapshot is None or self.snapshot.room.race_id != snapshot.room.race_id:
            self._progress = {
                player: (-1, attempt.banked) for player, attempt in snapshot.attempts.items()
            }
        self.snapshot = snapshot
        self.watching.keep_only(snapshot.room.running_race)
        racers = snapshot.attempts if snapshot.room.running_race else {}
        self.racer_of = {attempt.pk: player for player, attempt in racers.items()}
        for player, attempt in snapshot.attempts.items():
            if player not in snapshot.bot_timelines:
                self._count(player, attempt.move_count, attempt.banked)

    def _render(self, snapshot: Snapshot) -> str:
        for player, attempt in snapshot.attempts.items():
            if attempt.state == State.PLAYING:
                attempt.banked = self._progress[player][1]
                attempt.best = max(attempt.best, attempt.banked)
        return orjson.dumps(snapshot.describe(clock.now())).decode()

    def _move_bots(self, snapshot: Snapshot) -> bool:
        race, cleared = snapshot.room.race, False
        for player, timeline in snapshot.bot_timelines.items():
            assert race is not None
            elapsed = race.ms_at(min(clock.now(), race.ends_at))
            reached = max(bisect_right(timeline, elapsed, key=lambda point: point[0]) - 1, 0)
            banked = timeline[reached][1]
            cleared |= self._count(player, reached, banked) and banked == race.deal.variant.cards
        return cleared


def _snapshot_with_present(room_id: int, present: set[int]) -> Snapshot:
    snapshot = take_snapshot(room_id)
    arrived = [
        player
        for player, seat in snapshot.seats.items()
        if player in present and seat.seated and not seat.present
    ]
    if not arrived:
        return snapshot
    mark_connected(room_id, arrived)
    return take_snapshot(room_id)
