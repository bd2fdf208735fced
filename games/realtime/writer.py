"""Commits the moves of all this process's sockets together."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from django.db import DataError, IntegrityError, connection

from games.attempts.storage import Append, store_appends
from games.metrics import COMMIT_SECONDS, FAILED_COMMITS
from games.races.outages import note_outage

_LARGEST_BATCH = 400
_GAP_PER_PLAYER = 0.00004
_LONGEST_GAP = 0.03


class MoveWriter:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "writer", initializer=_claim_priority)
        self._waiting: list[tuple[Append, asyncio.Future[bool]]] = []
        self._writing: asyncio.Task[None] | None = None
        self._moving: set[int] = set()
        self._second = self._moved_last_second = 0

    def store(self, append: Append) -> asyncio.Future[bool]:
        """Resolves after the commit: True if stored, False if the attempt had moved on."""
        outcome = asyncio.get_running_loop().create_future()
        self._waiting.append((append, outcome))
        self._writing = self._writing or asyncio.create_task(self._write_all())
        return outcome

    async def _write_all(self) -> None:
        loop = asyncio.get_running_loop()
        while batch := self._waiting[:_LARGEST_BATCH]:
            del self._waiting[:_LARGEST_BATCH]
            began, appends = loop.time(), [append for append, _ in batch]
            results = await loop.run_in_executor(self._thread, _commit, appends)
            for (_, outcome), result in zip(batch, results, strict=True):
                if outcome.cancelled():
                    continue
                if isinstance(result, Exception):
                    outcome.set_exception(result)
                else:
                    outcome.set_result(result)
            wait = began + self._gap_after(appends, began) - loop.time()
            if wait > 0.001 and len(self._waiting) < _LARGEST_BATCH:
                await asyncio.sleep(wait)
        self._writing = None

    def _gap_after(self, appends: list[Append], now: float) -> float:
        """A commit costs more than the moves in it, so the more people play, the more gather."""
        if int(now) != self._second:
            self._moved_last_second = len(self._moving) if int(now) == self._second + 1 else 0
            self._second, self._moving = int(now), set()
        self._moving.update(append.attempt for append in appends)
        players = max(self._moved_last_second, len(self._moving))
        return min(players * _GAP_PER_PLAYER, _LONGEST_GAP)


def _claim_priority() -> None:
    connection.goes_first = True  # type: ignore[attr-defined]  # See games/sqlite.


def _commit(appends: list[Append]) -> list[bool | Exception]:
    try:
        with COMMIT_SECONDS.time(), FAILED_COMMITS.count_exceptions():
            return list(store_appends(appends))
    except (DataError, IntegrityError) as error:
        if len(appends) == 1:
            return [error]
        # One attempt's bad write must not fail the others.
        return [_commit([append])[0] for append in appends]
    except Exception as error:
        connection.close()
        note_outage()
        return [error] * len(appends)
