"""Commits the moves of all this process's sockets together."""

import asyncio
import time
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread

from django.db import DataError, IntegrityError, connection
from django.db import Error as DatabaseError

from games.attempts.storage import Append, store_appends
from games.db import outages
from games.runtime.metrics import COMMIT_SECONDS, FAILED_COMMITS

_LARGEST_BATCH = 400
_GAP_PER_APPEND = 0.0005
"""A commit costs more than the moves in it, so the fuller one is, the longer the next gathers."""
_LONGEST_GAP = 0.025

Outcome = asyncio.Future[bool]


class MoveWriter:
    """Its thread keeps its own pace, so a busy event loop delays no commit."""

    def __init__(self) -> None:
        self._waiting: SimpleQueue[tuple[Append, Outcome] | None] = SimpleQueue()
        self.moves_stored = 0
        """For the metrics. `Play` counts them, as a clearing move is stored with its result."""

    def start(self) -> None:
        self._loop = asyncio.get_running_loop()
        Thread(target=self._write_until_stopped, name="writer", daemon=True).start()

    def stop(self) -> None:
        self._waiting.put(None)

    def store(self, append: Append) -> Outcome:
        """Resolves after the commit: True if stored, False if the attempt had moved on."""
        outcome = self._loop.create_future()
        self._waiting.put((append, outcome))
        return outcome

    def _write_until_stopped(self) -> None:
        connection.goes_first = True  # type: ignore[attr-defined]  # See games/db/sqlite.
        while batch := self._next_batch():
            began, appends = time.monotonic(), [append for append, _ in batch]
            outcomes = [outcome for _, outcome in batch]
            self._loop.call_soon_threadsafe(_resolve, outcomes, _commit(appends))
            wait = began + min(len(batch) * _GAP_PER_APPEND, _LONGEST_GAP) - time.monotonic()
            if wait > 0 and len(batch) < _LARGEST_BATCH:
                time.sleep(wait)
        connection.close()

    def _next_batch(self) -> list[tuple[Append, Outcome]]:
        """Empty once stopped: no socket is left to hear of a commit."""
        batch = []
        while waiting := self._waiting.get():
            batch.append(waiting)
            if len(batch) == _LARGEST_BATCH or self._waiting.empty():
                return batch
        return []


def _resolve(outcomes: list[Outcome], results: list[bool | Exception]) -> None:
    for outcome, result in zip(outcomes, results, strict=True):
        if outcome.cancelled():
            continue
        if isinstance(result, Exception):
            outcome.set_exception(result)
        else:
            outcome.set_result(result)


def _commit(appends: list[Append]) -> list[bool | Exception]:
    try:
        with COMMIT_SECONDS.time(), FAILED_COMMITS.count_exceptions(), outages.watching():
            return list(store_appends(appends))
    except (DataError, IntegrityError) as error:
        if len(appends) == 1:
            return [error]
        # One attempt's bad write must not fail the others.
        return [_commit([append])[0] for append in appends]
    except Exception as error:
        with suppress(DatabaseError):
            connection.close()
        return [error] * len(appends)
