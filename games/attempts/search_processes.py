"""The child processes that search while a request waits, so that no race waits too."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager
from threading import Condition, Timer
from typing import Any, TypeVar

from games.engine.variant import Variant
from games.engine.variants import VARIANTS
from games.errors import Unavailable
from games.runtime.subprocesses import SPAWN, follow_parent

T = TypeVar("T")

_NO_PLAYER = 0


class Turns:
    """A lock that goes round the players who wait for it, however many times each has asked."""

    def __init__(self) -> None:
        self._lines: dict[int, deque[object]] = {}
        """Each player's requests. The first request of the first player has the turn."""
        self._changed = Condition()

    def __len__(self) -> int:
        with self._changed:
            return sum(map(len, self._lines.values()))

    @contextmanager
    def taken_by(self, player: int) -> Iterator[None]:
        request = object()
        with self._changed:
            self._lines.setdefault(player, deque()).append(request)
            self._changed.wait_for(lambda: next(iter(self._lines.values()))[0] is request)
        try:
            yield
        finally:
            with self._changed:
                line = self._lines.pop(player)
                line.popleft()
                if line:
                    self._lines[player] = line
                self._changed.notify_all()


class Thinker:
    """One process, which the first search starts. It ends if unused for `idle_seconds`."""

    def __init__(self, idle_seconds: float | None = None) -> None:
        self.turns = Turns()
        self._idle_seconds = idle_seconds
        self._process: ProcessPoolExecutor | None = None
        self._idle_timer: Timer | None = None

    def think(self, player: int, search: Callable[..., T], variant: Variant, *arguments: Any) -> T:
        with self.turns.taken_by(player):
            self._process = self._process or ProcessPoolExecutor(1, SPAWN, follow_parent)
            try:
                return self._process.submit(_call, search, variant.slug, *arguments).result()
            except BrokenExecutor as error:
                self._process = None
                raise Unavailable("answer_lost") from error
            finally:
                self._restart_idle_timer()

    def stop(self) -> None:
        """Give the process's memory back. The next search starts another."""
        with self.turns.taken_by(_NO_PLAYER):
            if self._process:
                self._process.shutdown()
                self._process = None

    def _restart_idle_timer(self) -> None:
        if self._idle_timer:
            self._idle_timer.cancel()
        if self._idle_seconds is not None:
            self._idle_timer = Timer(self._idle_seconds, self.stop)
            self._idle_timer.daemon = True
            self._idle_timer.start()


FOR_HINTS = Thinker()
FOR_SEARCHES = Thinker(idle_seconds=120)
"""Rescues and verdicts take up to 1.5 s, which is longer than a hint may wait."""


def _call(search: Callable[..., T], slug: str, *arguments: Any) -> T:
    """A pickled variant would be a new one each time, with its tables compiled again."""
    return search(VARIANTS[slug], *arguments)
