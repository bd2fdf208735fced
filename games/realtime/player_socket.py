"""What both kinds of socket share: admission, the limits, and handling frames in order."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import orjson
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import Error as DatabaseError

from games import clock
from games.errors import DatabaseDown, Refusal, TooLarge, TooMany, Unavailable
from games.frames import ServerFrame
from games.players.models import Player
from games.realtime.auth import identify, origin_is_ours
from games.realtime.client_frames import AttemptFrame, ClientFrame, parse_frame
from games.realtime.hub import Hub
from games.realtime.outbox import Outbox
from games.realtime.play import Play, SentMove
from games.realtime.rate_limiter import CONNECTION_COST, HEAVY_COST
from games.realtime.writer import Outcome
from games.throttles import CONNECTIONS, network_of

logger = logging.getLogger(__name__)

MAX_WAITING_FRAMES = 2000
_MAX_DEBT_SECONDS = 10
"""Further over their rate limit, a player gets no new socket, as even queuing frames is work."""
_MAX_MOVES_AT_ONCE = 100
"""Judged in one go. A longer burst is split, so that other sockets get their turn."""

Job = Callable[[], Awaitable[None]]


class PlayerSocket(AsyncWebsocketConsumer):  # type: ignore[misc]
    """Frames are read and timed as they arrive, then handled one at a time by `_work`."""

    def __init__(self, hub: Hub) -> None:
        self.hub = hub
        self.player_id = 0
        self.play: Play | None = None
        self.epoch = 0
        self.told_of_outage = False
        self._job_began = 0.0
        self._jobs: deque[SentMove | Job] = deque()
        self._worker: asyncio.Future[Any] | None = None

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        # Channels' own loop makes a task and hops to the database thread for every frame.
        self.scope, self.outbox = scope, Outbox(send)
        self.address = network_of(scope["client"][0])
        try:
            while (event := await receive())["type"] != "websocket.disconnect":
                if event["type"] == "websocket.connect":
                    await self.connect()
                elif not self.gone:
                    self._read(event.get("text"))
            self.outbox.discard()
            while self._worker:
                await asyncio.wait([self._worker])
            self._drop_jobs()
        finally:
            if isinstance(self._worker, asyncio.Task):  # The server has given up on this socket.
                self._worker.cancel()
            self._jobs.clear()
            self.outbox.discard()
            self.hub.sockets.discard(self)
            self.depart()
            self.play = None  # It points back here, so it would wait for the collector.

    @property
    def gone(self) -> bool:
        return self.outbox.closed

    def admit(self, player: Player) -> None:
        """Runs on a database thread: refuse the player, or load what `arrive` needs."""
        raise NotImplementedError

    async def arrive(self) -> None:
        raise NotImplementedError

    def depart(self) -> None:
        pass

    async def connect(self) -> None:
        if not origin_is_ours(self.scope):
            self.outbox.close(1000)
            return
        refusal = None
        try:
            await self.hub.admissions.run(self._check_in)
            self.hub.sockets.add(self)
            self.charge(CONNECTION_COST)
        except (Refusal, DatabaseError) as error:
            refusal = error if isinstance(error, Refusal) else DatabaseDown()
        # Accepted even if refused, as a browser cannot learn why a handshake failed.
        self.outbox.post({"type": "websocket.accept"})
        if refusal:
            self.turn_away(refusal)
        else:
            self.enqueue_vital(self.arrive)

    async def handle(self, frame: ClientFrame) -> None:
        """Any frame but a move or a ping."""
        if isinstance(frame, AttemptFrame):
            if self.play is None or self.play.attempt_id != frame.attempt:
                raise Refusal(f"Game {frame.attempt} is not yours to play here.")
            if frame.type == "resign":
                await self.play.resign()
            else:
                await self.play.set_paused(frame.type == "pause")
        elif frame.type != "sync":
            raise Refusal(f"A {frame.type} frame belongs on a room's socket.")
        elif self.play:
            await self.play.sync()

    def say(self, frame: ServerFrame) -> None:
        self.outbox.post_text(orjson.dumps(frame).decode())

    def tell_outage(self, outage: bool) -> None:
        if outage != self.told_of_outage:
            self.told_of_outage = outage
            self.say({"type": "storage", "ok": not outage})

    def notice_stall(self) -> None:
        """Something in this process waits for the database. Say so if this game does too."""
        if self.play and self._worker and time.monotonic() - self._job_began > 1:
            self.tell_outage(True)

    def turn_away(self, refusal: Refusal) -> None:
        self._drop_jobs()
        if refusal.status >= 400:
            self.say({"type": "error", "reason": str(refusal)})
        self.outbox.close(4000 + refusal.status)

    def wind_down(self) -> None:
        """Close once the frames that have arrived are dealt with."""

        async def leave() -> None:
            self.turn_away(Unavailable("The server is restarting."))

        self.enqueue(leave)

    def charge(self, frames: int) -> None:
        """Count work against the player's allowance, as so many frames."""
        self.hub.player_work.spend(self.player_id, frames)

    async def afford(self, frames: int) -> None:
        """Wait until the player may cause this much work, and charge it."""
        heavy, by_address = frames >= HEAVY_COST, self.hub.address_work
        while debt := max(self._debt_seconds(), heavy * by_address.debt_seconds(self.address)):
            if self.gone:
                raise TooMany("That was too much at once.")
            await asyncio.sleep(debt)
        self.charge(frames)
        if heavy:
            by_address.spend(self.address, frames)

    def _debt_seconds(self) -> float:
        return self.hub.player_work.debt_seconds(self.player_id)

    def enqueue(self, job: SentMove | Job) -> None:
        self._jobs.append(job)
        self._worker = self._worker or asyncio.create_task(self._work())

    def enqueue_vital(self, job: Job) -> None:
        """Work without which the player has no board. If it fails, they reconnect."""
        self.enqueue(partial(self._do_or_leave, job))

    def _drop_jobs(self) -> None:
        self.charge(len(self._jobs) // 4)
        self._jobs.clear()

    def _check_in(self) -> None:
        CONNECTIONS.spend(self.address)
        player, self.sign_in = identify(self.scope)
        self.player_id = player.pk
        if self._debt_seconds() > _MAX_DEBT_SECONDS:
            raise TooMany("You have sent too much at once. Wait a moment.")
        self.admit(player)

    async def _do_or_leave(self, job: Job) -> None:
        try:
            await job()
        except DatabaseError:
            self.turn_away(DatabaseDown())

    def _read(self, text: str | None) -> None:
        if len(self._jobs) >= MAX_WAITING_FRAMES:
            self.turn_away(TooMany(f"Over {MAX_WAITING_FRAMES} frames are waiting."))
            return
        try:
            frame = parse_frame(text)
        except TooLarge as refusal:
            self.turn_away(refusal)
        except Refusal as refusal:
            self.enqueue(partial(self._answer, refusal))
        else:
            if frame.type == "move":
                self._move(SentMove(frame, clock.seconds()))
            elif frame.type == "ping" and self._debt_seconds() == 0:
                # Not queued: behind moves that wait for the database it would seem lost.
                self._pong()
            else:
                self.enqueue(partial(self._answer, frame))

    def _move(self, move: SentMove) -> None:
        """The usual move is made without a task, which saves a tenth of its cost."""
        play = None if self._worker or self._debt_seconds() else self.play
        if play and (storing := play.begin_move(move)):
            self.charge(1)
            self._worker, self._job_began = storing, time.monotonic()
            storing.add_done_callback(partial(self._finish_move, play, move))
        else:
            self.enqueue(move)

    def _finish_move(self, play: Play, move: SentMove, storing: Outcome) -> None:
        if play.finish_move(storing):
            self.tell_outage(False)
        else:
            self._jobs.extendleft((move, play.reload))
        self._worker = asyncio.create_task(self._work()) if self._jobs else None

    def _pong(self) -> None:
        self.charge(1)
        self.say({"type": "pong", "now": round(clock.seconds() * 1000)})

    async def _answer(self, frame: ClientFrame | Refusal) -> None:
        if isinstance(frame, Refusal):
            self.charge(1)
            raise frame
        if frame.type == "ping":
            self._pong()
        else:
            await self.handle(frame)

    async def _work(self) -> None:
        while self._jobs:
            if debt := self._debt_seconds():
                if self.gone:
                    break
                await asyncio.sleep(debt)
                continue
            job, self._job_began = self._jobs.popleft(), time.monotonic()
            try:
                await (self._make_moves(job) if isinstance(job, SentMove) else job())
            except Refusal as refusal:
                self.say({"type": "error", "reason": str(refusal)})
            except DatabaseError:
                self.say({"type": "error", "reason": str(DatabaseDown())})
                if self.gone:
                    self._jobs.clear()
            except Exception:
                logger.exception("A socket's frame failed")
                self.turn_away(Unavailable("Something went wrong on the server."))
            self.tell_outage(False)
            if self._jobs:
                await asyncio.sleep(0)  # A job may never have waited, and others need a turn.
        self._worker = None

    async def _make_moves(self, first: SentMove) -> None:
        frame = first.frame
        self.charge(1)
        if self.play is None or self.play.attempt_id != frame.attempt:
            reason = f"Game {frame.attempt} is not yours to play here."
            self.say({"type": "reject", "n": frame.n, "reason": reason})
            if self.play:
                await self.play.show_board()
            return
        moves, jobs = [first], self._jobs
        while jobs and len(moves) < _MAX_MOVES_AT_ONCE:
            following = jobs[0]
            if not isinstance(following, SentMove) or following.frame.attempt != frame.attempt:
                break
            moves.append(following)
            jobs.popleft()
        self.charge(len(moves) - 1)
        await self.play.make_moves(moves)
