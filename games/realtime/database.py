"""Sockets reach the database through a few threads of their own, apart from pages and moves."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import ParamSpec, TypeVar

from django.db import connection

from games.db.outages import OUTAGES, note_outage, noting_stalls
from games.db.watchdog import refusing_while_hung
from games.runtime.threads import DaemonThreads

P = ParamSpec("P")
T = TypeVar("T")

_ADMITTED = DaemonThreads(2)
_ADMISSIONS = DaemonThreads(1)


async def in_database(operation: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    return await _ADMITTED.run(_run, noting_stalls()(partial(operation, *args, **kwargs)))


class Admissions:
    """Arrivals queue apart, so that a crowd of them delays no clear and no deadline."""

    def __init__(self) -> None:
        # They queue on the event loop, so the thread rests while that is busy. With 1,000
        # arriving in a second, this takes the races' p99 ack from about 180 ms to 75.
        self._turn = asyncio.Lock()

    async def run(self, operation: Callable[[], None]) -> None:
        async with refusing_while_hung(), self._turn:
            await _ADMISSIONS.run(_run, operation)


def _run(operation: Callable[[], T]) -> T:
    connection.close_if_unusable_or_obsolete()
    try:
        return operation()
    except OUTAGES:
        note_outage()
        raise
