"""Whether the database answers, and what this process does while it does not.

- It fails, or a query stalls: deadlines wait until a little after it is back. Timely moves have
  been waiting too, and must be stored before anyone is timed out.
- PostgreSQL hangs, which raises nothing: requests and new sockets are refused, not kept waiting.
"""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, field
from datetime import timedelta
from threading import get_ident

from django.db import Error as DatabaseError
from django.db import InterfaceError, InternalError, OperationalError, connection

from games.errors import DatabaseDown
from games.runtime.threads import DaemonThreads

logger = logging.getLogger(__name__)

OUTAGES = (InterfaceError, InternalError, OperationalError)
"""What a database raises when it is unreachable, full or read-only."""

SHORTEST_OUTAGE = timedelta(seconds=10)
"""Any briefer one is not taken off the players' countdowns: see races/downtime.py."""

_STALL_SECONDS = 2
_RECOVERY_SECONDS = 5


@dataclass
class _Health:
    recovered_at: float = 0.0
    hung: bool = False
    waiting_since: dict[int, float] = field(default_factory=dict)
    """For each thread within `watching`, when its step began."""
    to_refuse: set[asyncio.Timeout] = field(default_factory=set)
    """One for each task within `refusing_while_hung`."""

    def note_outage(self) -> None:
        self.recovered_at = time.monotonic() + _RECOVERY_SECONDS


_health = _Health()


@contextmanager
def watching() -> Iterator[None]:
    """Around database work that should be quick: it is an outage if that fails or is slow."""
    _health.waiting_since[get_ident()] = time.monotonic()
    try:
        yield
    except OUTAGES:
        _health.note_outage()
        raise
    finally:
        note_step()
        del _health.waiting_since[get_ident()]


def note_step() -> None:
    """Within `watching`, start the timing again: many quick steps are not a stall."""
    if get_ident() in _health.waiting_since:
        if stalled():
            _health.note_outage()
        _health.waiting_since[get_ident()] = time.monotonic()


def stalled() -> bool:
    now = time.monotonic()
    return now - min(_health.waiting_since.copy().values(), default=now) > _STALL_SECONDS


def recovering() -> bool:
    return stalled() or time.monotonic() < _health.recovered_at


@asynccontextmanager
async def refusing_while_hung() -> AsyncIterator[None]:
    """Raises DatabaseDown at once if the database hangs, or as soon as it is found to."""
    if _health.hung:
        raise DatabaseDown
    try:
        async with asyncio.timeout(None) as patience:
            _health.to_refuse.add(patience)
            try:
                yield
            finally:
                _health.to_refuse.discard(patience)
    except TimeoutError:
        raise DatabaseDown from None


async def watch_for_hangs() -> None:
    """Asks on a thread of its own, so a busy process or a locked row is not taken for a hang."""
    thread = DaemonThreads(1)
    while True:
        answer = thread.run(_ask)
        await asyncio.wait([answer], timeout=_STALL_SECONDS)
        if not answer.done():
            logger.warning("The database hangs, so requests and new sockets are refused")
            _health.hung = True
            while _health.to_refuse:
                _health.to_refuse.pop().reschedule(0)
            await asyncio.wait([answer])
            _health.hung = False
        await asyncio.sleep(1)


def _ask() -> None:
    # An error is an answer too: requests then fail quickly by themselves.
    with suppress(DatabaseError):
        connection.close_if_unusable_or_obsolete()
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
