"""What all kinds of socket share: admission, the limits, and handling frames in order."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import Error as DatabaseError

from games import clock
from games.errors import DatabaseDown, Refusal, TooLarge, TooMany, Unavailable
from games.players.languages import browsers_language, chosen_language
from games.players.models import Player
from games.players.sessions import SignIn
from games.realtime.auth import identify, origin_is_ours
from games.realtime.client import Client
from games.realtime.client_frames import AttemptFrame, ClientFrame, parse_frame
from games.realtime.hub import Hub
from games.realtime.outbox import Outbox
from games.realtime.play import Play, SentMove
from games.realtime.rate_limiter import CONNECTION_COST
from games.realtime.writer import Outcome
from games.throttles import CONNECTIONS, network_of

logger = logging.getLogger(__name__)

MAX_WAITING_FRAMES = 2000
_MAX_DEBT_SECONDS = 10
"""A player who is further over their rate limit gets no new socket: even queuing is work."""
_MAX_MOVES_AT_ONCE = 100
"""Judged in one go. A longer burst is split, so that other sockets get their turn."""

Job = Callable[[], Awaitable[None]]


class PlayerSocket(AsyncWebsocketConsumer):  # type: ignore[misc]
    """Frames are read and timed as they arrive, then handled one at a time by `_work`."""

    def __init__(self, hub: Hub) -> None:
        self.hub = hub
        self.sign_in: SignIn | None = None
        self.play: Play | None = None
        self._job_began = 0.0
        self._jobs: deque[SentMove | Job] = deque()
        self._worker: asyncio.Future[Any] | None = None

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        # Channels' own loop makes a task and hops to the database thread for every frame.
        self.scope, hub, address = scope, self.hub, network_of(scope["client"][0])
        self.client = Client(Outbox(send), address, hub.player_work, hub.address_work)
        try:
            while (event := await receive())["type"] != "websocket.disconnect":
                if event["type"] == "websocket.connect":
                    await self.connect()
                elif not self.client.gone:
                    self._read(event.get("text"))
            self.client.outbox.discard()
            while self._worker:
                await asyncio.wait([self._worker])
            self._drop_jobs()
        finally:
            if isinstance(self._worker, asyncio.Task):  # The server has given up on this socket.
                self._worker.cancel()
            self._jobs.clear()
            self.client.outbox.discard()
            self.hub.sockets.discard(self)
            self.depart()
            self.play = None  # Frees its log now: the socket itself waits for a full collection.

    def check_in(self) -> None:
        """Runs on a database thread: find out who this is, and admit them."""
        player, self.sign_in = identify(self.scope)
        self.client.player_id = player.pk
        self.client.language = chosen_language(player) or self.client.language
        self.check_debt()
        self.admit(player)

    def check_debt(self) -> None:
        if self.client.debt_seconds() > _MAX_DEBT_SECONDS:
            raise TooMany("too_much_sent")

    def admit(self, player: Player) -> None:
        """Refuse the player, or load what `arrive` needs."""
        raise NotImplementedError

    async def arrive(self) -> None:
        raise NotImplementedError

    def depart(self) -> None:
        pass

    async def connect(self) -> None:
        if not origin_is_ours(self.scope):
            self.client.outbox.close(1000)
            return
        self.client.language = browsers_language(self.scope)
        refusal = None
        try:
            await self.hub.admissions.run(self._count_and_check_in)
            self.hub.sockets.add(self)
            self.client.charge(CONNECTION_COST)
        except (Refusal, DatabaseError) as error:
            refusal = error if isinstance(error, Refusal) else DatabaseDown()
        # Accepted even if refused, as a browser cannot learn why a handshake failed.
        self.client.outbox.accept()
        if refusal:
            self.turn_away(refusal)
        else:
            self.enqueue_vital(self.arrive)

    async def handle(self, frame: ClientFrame) -> None:
        """Any frame but a move or a ping."""
        if isinstance(frame, AttemptFrame):
            if self.play is None or self.play.attempt_id != frame.attempt:
                raise Refusal("not_playing_here", attempt=frame.attempt)
            if frame.type == "resign":
                await self.play.resign()
            else:
                await self.play.set_paused(frame.type == "pause")
        elif frame.type != "sync":
            raise Refusal("frame_needs_room", frame=frame.type)
        elif self.play:
            await self.play.sync()

    def notice_stall(self) -> None:
        """Called while the database stalls. Tells the player, if their game is waiting for it."""
        if self.play and self._worker and time.monotonic() - self._job_began > 1:
            self.client.tell_outage(True)

    def turn_away(self, refusal: Refusal) -> None:
        self._drop_jobs()
        if refusal.status >= 400:
            self.client.refuse(refusal)
        self.client.outbox.close(4000 + refusal.status)

    def wind_down(self) -> None:
        """Close once the frames that have arrived are dealt with."""

        async def leave() -> None:
            self.turn_away(Unavailable("server_restarting"))

        self.enqueue(leave)

    def enqueue(self, job: SentMove | Job) -> None:
        self._jobs.append(job)
        self._worker = self._worker or asyncio.create_task(self._work())

    def enqueue_vital(self, job: Job) -> None:
        """Work without which the player has no board. If it fails, they reconnect."""
        self.enqueue(partial(self._do_or_leave, job))

    def _drop_jobs(self) -> None:
        self.client.charge(len(self._jobs) // 4)
        self._jobs.clear()

    def _count_and_check_in(self) -> None:
        CONNECTIONS.spend(self.client.address)
        self.check_in()

    async def _do_or_leave(self, job: Job) -> None:
        try:
            await job()
        except DatabaseError:
            self.turn_away(DatabaseDown())

    def _read(self, text: str | None) -> None:
        if len(self._jobs) >= MAX_WAITING_FRAMES:
            self.turn_away(TooMany("too_many_frames", most=MAX_WAITING_FRAMES))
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
            elif frame.type == "ping" and self.client.debt_seconds() == 0:
                # Not queued, or a wait for the database would look like a dead link.
                self._pong()
            else:
                self.enqueue(partial(self._answer, frame))

    def _move(self, move: SentMove) -> None:
        """The usual move is made without a task, which saves about 20 of its 250 µs of CPU."""
        play = None if self._worker or self.client.debt_seconds() else self.play
        if play and (storing := play.begin_move(move)):
            self.client.charge(1)
            self._worker, self._job_began = storing, time.monotonic()
            storing.add_done_callback(partial(self._finish_move, play, move))
        else:
            self.enqueue(move)

    def _finish_move(self, play: Play, move: SentMove, storing: Outcome) -> None:
        if play.finish_move(storing):
            self.client.tell_outage(False)
        else:
            self._jobs.extendleft((move, play.reload))
        self._worker = asyncio.create_task(self._work()) if self._jobs else None

    def _pong(self) -> None:
        self.client.charge(1)
        self.client.say({"type": "pong", "now": round(clock.seconds() * 1000)})

    async def _answer(self, frame: ClientFrame | Refusal) -> None:
        if isinstance(frame, Refusal):
            self.client.charge(1)
            raise frame
        if frame.type == "ping":
            self._pong()
        else:
            await self.handle(frame)

    async def _work(self) -> None:
        while self._jobs:
            if debt := self.client.debt_seconds():
                if self.client.gone:
                    break
                await asyncio.sleep(debt)
                continue
            job, self._job_began = self._jobs.popleft(), time.monotonic()
            try:
                await (self._make_moves(job) if isinstance(job, SentMove) else job())
            except Refusal as refusal:
                self.client.refuse(refusal)
            except DatabaseError:
                self.client.refuse(DatabaseDown())
                if self.client.gone:
                    self._jobs.clear()
            except Exception:
                logger.exception("A socket's frame failed")
                self.turn_away(Unavailable("socket_failed"))
            self.client.tell_outage(False)
            if self._jobs:
                await asyncio.sleep(0)  # Other sockets get a turn, even if the job never waited.
        self._worker = None

    async def _make_moves(self, first: SentMove) -> None:
        frame = first.frame
        self.client.charge(1)
        if self.play is None or self.play.attempt_id != frame.attempt:
            self.client.reject(frame.n, Refusal("not_playing_here", attempt=frame.attempt))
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
        self.client.charge(len(moves) - 1)
        await self.play.make_moves(moves)
