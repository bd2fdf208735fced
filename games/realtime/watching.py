"""Following another racer's board. It is read from the database, so any process can show it."""

import asyncio
from contextlib import suppress

import orjson
from django.db import Error as DatabaseError

from games import clock
from games.attempts.log import ENTRY_BYTES, log_until, moves_in
from games.attempts.models import Attempt, State
from games.attempts.storage import read_log_after
from games.engine.game import Game
from games.errors import Conflict, Forbidden, NotFound
from games.frames import WatchedFrame
from games.races.models import Race
from games.races.snapshot import Snapshot
from games.realtime.client import Client
from games.realtime.database import in_database

_LOOK_EVERY_SECONDS = 0.25


def attempt_to_watch(snapshot: Snapshot, watcher_id: int, racer_id: int) -> tuple[Race, Attempt]:
    race, own = snapshot.room.running_race, snapshot.attempts.get(watcher_id)
    if race is None or clock.now() < race.starts_at:
        raise Conflict("no_race_on")
    # A head start is part of the solution.
    if not race.open_boards or any(each.head_start for each in snapshot.attempts.values()):
        if own is None or own.state == State.PLAYING:
            raise Forbidden("finish_before_watching")
        if snapshot.room.public and own.state != State.CLEARED:
            raise Forbidden("solve_before_watching")
    if racer_id not in snapshot.attempts:
        raise NotFound("not_in_race")
    return race, snapshot.attempts[racer_id]


class Watching:
    """A room's followed boards. Each is read once, however many follow it."""

    def __init__(self) -> None:
        self._feeds: dict[int, _Feed] = {}
        """By attempt."""

    def start(self, watcher: Client, race: Race, attempt: Attempt) -> None:
        feed = self._feeds.get(attempt.pk) or _Feed(race, attempt)
        self._feeds[attempt.pk] = feed
        feed.watchers.add(watcher)
        if feed.frame:
            watcher.outbox.post(feed.frame)

    def stop(self, watcher: Client) -> None:
        for attempt_id, feed in list(self._feeds.items()):
            feed.watchers.discard(watcher)
            if not feed.watchers:
                self._feeds.pop(attempt_id).task.cancel()

    def keep_only(self, running: Race | None) -> None:
        for attempt_id, feed in list(self._feeds.items()):
            if feed.race != running:
                self._feeds.pop(attempt_id).task.cancel()


class _Feed:
    def __init__(self, race: Race, attempt: Attempt) -> None:
        self.race, self._attempt = race, attempt
        self.watchers: set[Client] = set()
        self.frame = ""
        self._game = Game(race.deal.variant, race.deal.opening)
        self._shown = 0
        self._unshown = b""
        """Entries that have been read but lie in the future, as a bot's do."""
        self.task = asyncio.create_task(self._follow())

    async def _follow(self) -> None:
        while True:
            with suppress(DatabaseError):
                if frame := await in_database(self._catch_up):
                    self.frame = orjson.dumps(frame).decode()
                    for watcher in self.watchers:
                        watcher.outbox.post(self.frame)
            await asyncio.sleep(_LOOK_EVERY_SECONDS)

    def _catch_up(self) -> WatchedFrame | None:
        read = self._shown + len(self._unshown) // ENTRY_BYTES
        self._unshown += read_log_after(self._attempt.pk, read)
        due = log_until(self._unshown, self.race.ms_at(clock.now()))
        if self.frame and not due:
            return None
        self._unshown = self._unshown[len(due) :]
        self._shown += len(due) // ENTRY_BYTES
        for move in moves_in(due):
            self._game.play(move)
        player, piles = self._attempt.player_id, self._game.view()
        return {"type": "watched", "player": player, "n": self._shown, "piles": piles}
