"""Sockets reach the database through a few threads of their own, apart from pages and moves."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import ParamSpec, TypeVar

from django.db import connection

from games.db import outages
from games.runtime.threads import DaemonThreads

P = ParamSpec("P")
T = TypeVar("T")

THREADS = 3
_threads = DaemonThreads(THREADS)


async def in_database(operation: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    return await _threads.run(_run, partial(operation, *args, **kwargs))


class Admissions:
    """Arrivals use one thread at a time, so a crowd of them delays no clear and no deadline."""

    def __init__(self) -> None:
        # They queue on the event loop, so the thread rests while that is busy. With 1,000
        # arriving in a second, this takes the races' p99 ack from about 180 ms to 75.
        self._turn = asyncio.Lock()

    async def run(self, operation: Callable[[], None]) -> None:
        async with outages.refusing_while_hung(), self._turn:
            await in_database(operation)


def _run(operation: Callable[[], T]) -> T:
    with outages.watching():
        connection.close_if_unusable_or_obsolete()
        return operation()
