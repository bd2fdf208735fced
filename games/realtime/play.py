"""One socket's play of one attempt: judge in memory, store, and only then acknowledge."""

import asyncio
import logging
from collections.abc import Callable
from typing import NamedTuple, ParamSpec, TypeVar

from django.db import Error as DatabaseError

from games import clock
from games.attempts import assists
from games.attempts.models import State
from games.attempts.storage import Append
from games.engine.moves import IllegalMove
from games.frames import AckFrame
from games.races.actions import clear_game, resign_game
from games.realtime.client import Client
from games.realtime.client_frames import MoveFrame
from games.realtime.database import in_database
from games.realtime.held_attempt import HeldAttempt
from games.realtime.rate_limiter import board_cost, replay_cost
from games.realtime.writer import MoveWriter, Outcome

logger = logging.getLogger(__name__)
P = ParamSpec("P")
T = TypeVar("T")

_RETRY_SECONDS = 0.5


class SentMove(NamedTuple):
    frame: MoveFrame
    arrived: float


class InRace(NamedTuple):
    room_id: int
    report_progress: Callable[[int, int, int], None]
    """Takes the attempt, its moves so far and its banked cards."""


class Play:
    """The socket calls one method at a time, so at most one append is ever in flight."""

    def __init__(
        self, client: Client, writer: MoveWriter, held: HeldAttempt, race: InRace | None = None
    ) -> None:
        self.held = held
        self.attempt_id: int = held.attempt.pk
        self._client = client
        self._writer = writer
        self._race = race
        self._room_id = race.room_id if race else None
        self._last_reject: tuple[int, float] | None = None
        self._end_told = False
        self._acks: list[AckFrame] = []

    @property
    def started(self) -> bool:
        return self._room_id is None or clock.seconds() >= self.held.starts_at

    def begin_move(self, sent: SentMove) -> Outcome | None:
        """Play a move and start to store it; or None, if it takes `make_moves` to deal with it."""
        held, frame, stored = self.held, sent.frame, self.held.n
        may_clear = held.game.banked + 1 == held.game.variant.cards
        if frame.attempt == self.attempt_id and self._is_current(frame) and not may_clear:
            self._acks, _ = self._judge([sent])
        return self._writer.store(held.moves_after(stored)) if held.n > stored else None

    def finish_move(self, storing: Outcome) -> bool:
        """False if it must be sent to `make_moves`, after a reload."""
        if stored := not storing.exception() and storing.result():
            self._writer.moves_stored += 1
            self._acknowledge(self._acks)
        return stored

    async def make_moves(self, sent: list[SentMove]) -> None:
        """Each move gets an ack or a reject, unless its epoch has passed."""
        sent, objection = await self._play_until_refused(sent)
        if objection:
            # Another tab, or this player's last socket, may have stored more since we looked.
            await self.reload()
        while sent:
            sent, objection = await self._play_until_refused(sent)
            if objection:
                await self._reject(sent.pop(0).frame.n, objection)
                await asyncio.sleep(0)  # Each sends a whole board, so let the outbox empty.

    async def resign(self) -> None:
        await self._insist(resign_game, self._room_id, self.attempt_id)
        await self.reload()
        self.tell_end()

    async def set_paused(self, paused: bool) -> None:
        await in_database(assists.pause if paused else assists.resume, self.attempt_id)
        await self.sync()

    async def sync(self) -> None:
        await self.reload()
        await self.show_board()

    async def reload(self) -> None:
        await self._client.afford(replay_cost(self.held.n))
        self.held = await self._insist(HeldAttempt.load, self.attempt_id)

    async def show_board(self) -> None:
        if self.started:
            await self._client.afford(board_cost(self.held.n))
            self._client.say(self._client.worded(self.held.describe_board, self._client.epoch))
            self._end_told = False
            self.tell_end()

    def tell_end(self) -> None:
        if self.held.attempt.state != State.PLAYING and not self._end_told:
            self._end_told = True
            self._client.say(self._client.worded(self.held.describe_end))

    async def _play_until_refused(
        self, sent: list[SentMove]
    ) -> tuple[list[SentMove], IllegalMove | None]:
        """Judge, store and acknowledge. Returns the moves left, and why their first was refused."""
        sent = [each for each in sent if self._is_current(each.frame)]
        while True:
            stored = self.held.n
            acks, objection = self._judge(sent)
            if self.held.n == stored or await self._store(self.held.moves_after(stored)):
                break
            await self.reload()
        self._acknowledge(acks)
        # The clear may have been stored earlier: by another tab, or a commit whose answer was lost.
        if acks and self.held.game.cleared:
            await self.reload()
            self.tell_end()
        return sent[len(acks) :], objection

    def _is_current(self, frame: MoveFrame) -> bool:
        return frame.epoch in (None, self._client.epoch)

    def _acknowledge(self, acks: list[AckFrame]) -> None:
        for ack in acks:
            self._client.say(ack)
        if self._race:
            self._race.report_progress(self.attempt_id, self.held.n, self.held.game.banked)

    def _judge(self, sent: list[SentMove]) -> tuple[list[AckFrame], IllegalMove | None]:
        """Play moves in memory until one is refused; return their acks, and why that one was."""
        acks: list[AckFrame] = []
        for frame, arrived in sent:
            if self._last_reject:
                rejected, told_at = self._last_reject
                # It was sent before the client heard of the rejection, so it builds on that move.
                if frame.n > rejected and arrived <= told_at:
                    return acks, IllegalMove("move_follows_reject", n=rejected)
                self._last_reject = None
            if self._room_id is None:
                # Only a race has a countdown to wait for.
                arrived = max(arrived, self.held.starts_at + 0.001)
            try:
                piles = self.held.play(frame.n, frame.move, arrived)
            except IllegalMove as illegal:
                return acks, illegal
            acks.append({"type": "ack", "n": frame.n, "piles": piles})
        return acks, None

    async def _reject(self, n: int, illegal: IllegalMove) -> None:
        if 1 <= n <= self.held.n + 1:
            self._last_reject = self._last_reject or (n, clock.seconds())
        self._client.epoch += 1
        self._client.reject(n, illegal)
        await self.show_board()

    async def _store(self, append: Append) -> bool:
        """Whether it was surely stored. After an error it may have been, as a reload will show."""
        try:
            if self.held.game.cleared:
                stored = await in_database(clear_game, self._room_id, append)
            else:
                stored = await self._writer.store(append)
        except DatabaseError as error:
            await self._wait_out(error)
            return False
        if stored:
            self._writer.moves_stored += self.held.n - append.after
        return stored

    async def _insist(self, operation: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        while True:
            try:
                return await in_database(operation, *args, **kwargs)
            except DatabaseError as error:
                await self._wait_out(error)

    async def _wait_out(self, error: DatabaseError) -> None:
        if self._client.gone:
            raise error
        if not self._client.told_of_outage:
            logger.warning("Attempt %s waits for the database: %s", self.attempt_id, error)
        self._client.tell_outage(True)
        await asyncio.sleep(_RETRY_SECONDS)
