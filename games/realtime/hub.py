"""One process's share of the live site. It owns no room: all that it holds can be reloaded."""

import asyncio
from contextlib import suppress
from typing import Any

from channels.layers import get_channel_layer

from games import clock
from games.races.changes import room_changed
from games.races.downtime import RECORD_EVERY_SECONDS, record_uptime
from games.races.seating import mark_dropped, mark_seen
from games.realtime.bus import Bus, BusMessage
from games.realtime.database import Admissions, in_database
from games.realtime.deadlines import fire_deadlines, read_progress, read_versions
from games.realtime.endings import Endings
from games.realtime.live_room import LiveRoom, Member
from games.realtime.open_sockets import OpenSockets
from games.realtime.rate_limiter import RateLimiter
from games.realtime.tasks import Tasks
from games.realtime.writer import MoveWriter

_NEWS_GAP_SECONDS = 0.05
HEARTBEAT_SECONDS = 10
_IDLE_SECONDS = 2
"""Between looks at the deadlines, while no socket is open."""
_DRAIN_SECONDS = 5


class Hub:
    def __init__(self) -> None:
        self.writer = MoveWriter()
        self.tasks = Tasks()
        self.admissions = Admissions()
        self.rooms: dict[int, LiveRoom] = {}
        self.sockets = OpenSockets()
        self.endings = Endings()
        self.player_work = RateLimiter(burst=1000, frames_a_second=50)
        self.address_work = RateLimiter(burst=4000, frames_a_second=400)
        self._seats_to_mark: set[int] = set()
        self._heartbeat_at = 0.0
        self._bus: Bus | None = None

    def start(self) -> None:
        """Call on the event loop, before serving."""
        self._loop = asyncio.get_running_loop()
        self.writer.start()
        room_changed.connect(self._on_room_changed)
        self.tasks.every(0.25, self._tick)
        self.tasks.every(RECORD_EVERY_SECONDS, lambda: in_database(record_uptime))
        self.tasks.every(0.25, self._keep_time)
        self.tasks.every(0.25, self.sockets.report_stall)
        self.tasks.every(0.5, self.endings.look)
        self.tasks.every(1.5, self.resync)
        self.tasks.every(60, self.player_work.forget_paid)
        self.tasks.every(60, self.address_work.forget_paid)
        self.tasks.every(2, self.sockets.close_signed_out)
        if layer := get_channel_layer():
            self._bus = Bus(layer, self._hear)
            self.tasks.every(0, self._bus.listen)
            self.tasks.every(_NEWS_GAP_SECONDS, self._bus.publish)

    async def stop(self) -> None:
        """Answer the frames that have arrived, close every socket and end all background work."""
        self.sockets.drain()
        give_up_at = self._loop.time() + _DRAIN_SECONDS
        while self.sockets and self._loop.time() < give_up_at:
            await asyncio.sleep(0.05)
        room_changed.disconnect(self._on_room_changed)
        await self.tasks.cancel()
        self.writer.stop()

    async def enter(self, room_id: int, member: Member, version: int) -> None:
        room = self.rooms.get(room_id) or self.rooms.setdefault(room_id, LiveRoom(room_id))
        await room.welcome(member, version)
        self._mark_seat(room, member)

    def exit(self, room_id: int, member: Member) -> None:
        if room := self.rooms.get(room_id):
            self._mark_seat(room, member)
            room.members.discard(member)
            room.watching.stop(member.client)
            if not room.members:
                del self.rooms[room_id]
            seat = room.snapshot.seats.get(member.client.player_id) if room.snapshot else None
            if seat and seat.seated and not self.sockets.draining:
                self.tasks.once(self.admissions.run(lambda: self._drop(room_id, seat.player_id)))

    def report_progress(self, room_id: int, attempt_id: int, n: int, banked: int) -> None:
        room = self.rooms.get(room_id)
        if (room is None or room.note_progress(attempt_id, n, banked)) and self._bus:
            self._bus.compose().progress.append((room_id, attempt_id, n, banked))

    def react(self, room_id: int, player_id: int, emoji: str) -> None:
        if self._bus:
            self._bus.compose().reactions.append((room_id, player_id, emoji))
        self._hear(BusMessage(reactions=[(room_id, player_id, emoji)]))

    async def resync(self) -> None:
        """Catch up with the database: Redis can lose news, and a command sends none."""
        if not self.rooms:
            return
        for room_id, version in await in_database(read_versions, list(self.rooms)):
            room = self.rooms.get(room_id)
            if room and room.snapshot and not room.loading.locked():
                room.stale |= room.snapshot.room.version < version
                if room.stale:  # It is still stale, too, if its last reload failed.
                    self.tasks.once(room.refresh())
        if self._bus:
            room_of = {each: pk for pk, room in self.rooms.items() for each in room.racer_of}
            self._hear(BusMessage(progress=await in_database(read_progress, room_of)))

    def _on_room_changed(self, room_id: int, **_: Any) -> None:
        self._loop.call_soon_threadsafe(self._spread_change, room_id)

    def _spread_change(self, room_id: int) -> None:
        if self._bus:
            self._bus.compose().changed_rooms.append(room_id)
        self._reload_soon(room_id)

    def _hear(self, news: BusMessage) -> None:
        for room_id in news.changed_rooms:
            self._reload_soon(room_id)
        for room_id, *progress in news.progress:
            if room := self.rooms.get(room_id):
                room.note_progress(*progress)
        for room_id, player_id, emoji in news.reactions:
            if room := self.rooms.get(room_id):
                room.broadcast({"type": "reaction", "player": player_id, "emoji": emoji})

    def _reload_soon(self, room_id: int) -> None:
        # A room that is already stale has a reload waiting, which will see this change too.
        if (room := self.rooms.get(room_id)) and not room.stale:
            room.stale = True
            self.tasks.once(room.refresh())

    def _drop(self, room_id: int, player_id: int) -> None:
        room = self.rooms.get(room_id)
        if room is None or all(each.client.player_id != player_id for each in room.members.copy()):
            mark_dropped(room_id, player_id)

    def _mark_seat(self, room: LiveRoom, member: Member) -> None:
        if room.snapshot and (seat := room.snapshot.seats.get(member.client.player_id)):
            self._seats_to_mark.add(seat.pk)

    async def _tick(self) -> None:
        await self.sockets.any_open.wait()
        for room in self.rooms.values():
            if room.tick():
                self._reload_soon(room.room_id)

    async def _keep_time(self) -> None:
        now = clock.seconds()
        if abs(now - self._heartbeat_at) > HEARTBEAT_SECONDS:
            self._heartbeat_at = now
            for room in self.rooms.values():
                for member in room.members:
                    self._mark_seat(room, member)
        # Seats first, or after an outage those who stayed connected would seem to have left.
        if seats := list(self._seats_to_mark):
            await in_database(mark_seen, seats)
            self._seats_to_mark.difference_update(seats)
        await in_database(self._fire_deadlines)
        with suppress(TimeoutError):
            async with asyncio.timeout(_IDLE_SECONDS):
                await self.sockets.any_open.wait()

    def _fire_deadlines(self) -> None:
        # After a long wait for the database, players who never left would seem to have gone.
        # So skip this turn, and let the next one mark their seats first.
        if clock.seconds() - self._heartbeat_at < 2 * HEARTBEAT_SECONDS:
            fire_deadlines()
