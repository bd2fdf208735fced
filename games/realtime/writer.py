"""Commits the moves of all this process's sockets together."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from django.db import DataError, IntegrityError, connection

from games.attempts.storage import Append, store_appends
from games.metrics import COMMIT_SECONDS, FAILED_COMMITS
from games.races.outages import note_outage

_LARGEST_BATCH = 400
_BUSY_BATCH = 4
_GAP_PER_APPEND = 0.0005
_LONGEST_GAP = 0.02


class MoveWriter:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "writer", initializer=_claim_priority)
        self._waiting: list[tuple[Append, asyncio.Future[bool]]] = []
        self._writing: asyncio.Task[None] | None = None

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
            began = loop.time()
            results = await loop.run_in_executor(self._thread, _commit, [each for each, _ in batch])
            for (_, outcome), result in zip(batch, results, strict=True):
                if outcome.cancelled():
                    continue
                if isinstance(result, Exception):
                    outcome.set_exception(result)
                else:
                    outcome.set_result(result)
            # A commit costs more than the moves in it, so a busy server lets them gather.
            if _BUSY_BATCH <= len(batch) < _LARGEST_BATCH:
                gap = min(len(batch) * _GAP_PER_APPEND, _LONGEST_GAP)
                await asyncio.sleep(began + gap - loop.time())
        self._writing = None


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
