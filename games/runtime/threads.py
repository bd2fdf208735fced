"""The few threads that use the database, in pools: one for pages, and one for sockets.

They are few so that a rush of requests queues instead of starving the races, and each keeps its
database connection. A view that is about to be slow calls `step_aside`.
"""

import asyncio
import threading
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from queue import SimpleQueue
from typing import Any, TypeVar

from django.db import connection

from games.errors import TooMany, Unavailable

T = TypeVar("T")

MAX_ASIDE_A_PLAYER = 2
"""Of one kind, so that one player cannot take every place."""

_this_thread = threading.local()


def step_aside(kind: str, most: int, player: int | None = None) -> None:
    """Finish this request outside the pool, where at most `most` of its kind may be at once."""
    if pool := getattr(_this_thread, "pool", None):
        pool.replace_this_thread(kind, most, player)


class DaemonThreads:
    """Unlike the standard executor's, one that waits for a hung database holds up no exit."""

    def __init__(self, threads: int) -> None:
        self._jobs: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._aside: dict[str, list[int | None]] = defaultdict(list)
        """For each kind, the player of each request."""
        self._counting = threading.Lock()
        for _ in range(threads):
            self._add_thread()

    def run(self, work: Callable[..., T], *args: Any) -> asyncio.Future[T]:
        outcome: Future[T] = Future()
        answer, heard = asyncio.wrap_future(outcome), threading.Event()
        answer.add_done_callback(lambda _: heard.set())
        self._jobs.put(partial(_run, partial(work, *args), outcome, heard))
        return answer

    def replace_this_thread(self, kind: str, most: int, player: int | None) -> None:
        with self._counting:
            aside = self._aside[kind]
            if player is not None and aside.count(player) >= MAX_ASIDE_A_PLAYER:
                raise TooMany("too_many_questions", retry_after=2)
            if len(aside) >= most:
                raise Unavailable("server_busy")
            aside.append(player)
        _this_thread.pool, _this_thread.kind, _this_thread.player = None, kind, player
        self._add_thread()

    def _add_thread(self) -> None:
        threading.Thread(target=self._work, daemon=True).start()

    def _work(self) -> None:
        _this_thread.pool = self
        while _this_thread.pool:
            self._jobs.get()()
        with self._counting:
            self._aside[_this_thread.kind].remove(_this_thread.player)
        connection.close()


def _run(job: Callable[[], Any], outcome: Future[Any], heard: threading.Event) -> None:
    if outcome.set_running_or_notify_cancel():
        try:
            outcome.set_result(job())
        except Exception as error:
            outcome.set_exception(error)
    # Threads that never wait for the event loop starve it: in a rush, acks took 1 s and not 50 ms.
    heard.wait()
