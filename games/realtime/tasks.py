"""Background work on the event loop that outlives any one failure."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from django.db import Error as DatabaseError

logger = logging.getLogger(__name__)

_AFTER_FAILURE_SECONDS = 1


class Tasks:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()

    def once(self, work: Coroutine[Any, Any, Any]) -> None:
        self._keep(_survive(work))

    def every(self, seconds: float, work: Callable[[], Awaitable[object]]) -> None:
        self._keep(_repeat(seconds, work))

    async def cancel(self) -> None:
        # Once is not enough: on Python 3.11, Redis's client can swallow a cancellation.
        while self._tasks:
            for task in self._tasks:
                task.cancel()
            await asyncio.wait(self._tasks, timeout=2)

    def _keep(self, work: Coroutine[Any, Any, Any]) -> None:
        # The loop holds tasks only weakly.
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)


async def _repeat(seconds: float, work: Callable[[], Awaitable[object]]) -> None:
    while True:
        await asyncio.sleep(seconds if await _survive(work()) else _AFTER_FAILURE_SECONDS)


async def _survive(work: Awaitable[object]) -> bool:
    try:
        await work
    except (DatabaseError, OSError) as error:
        logger.warning("Background work must wait: %s", error)
    except Exception:  # The log's filter makes one line of Redis's errors.
        logger.exception("Background work failed")
    else:
        return True
    return False
