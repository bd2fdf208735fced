"""Giving up on a PostgreSQL that hangs, which raises nothing and would keep everyone waiting."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from django.db import Error as DatabaseError
from django.db import connection

from games.errors import DatabaseDown
from games.runtime.threads import DaemonThreads

logger = logging.getLogger(__name__)

_PATIENCE_SECONDS = 2

_hung = False
_waiting: set[asyncio.Timeout] = set()


@asynccontextmanager
async def refusing_while_hung() -> AsyncIterator[None]:
    """Raises DatabaseDown at once if the database hangs, or as soon as it is found to."""
    if _hung:
        raise DatabaseDown
    try:
        async with asyncio.timeout(None) as patience:
            _waiting.add(patience)
            try:
                yield
            finally:
                _waiting.discard(patience)
    except TimeoutError:
        raise DatabaseDown from None


async def check_database(thread: DaemonThreads) -> None:
    """Asks on a thread of its own, so a busy process or a locked row is not taken for a hang."""
    global _hung
    answer = thread.run(_ask)
    await asyncio.wait([answer], timeout=_PATIENCE_SECONDS)
    if not answer.done():
        logger.warning("The database hangs, so requests and new sockets are refused")
        _hung = True
        while _waiting:
            _waiting.pop().reschedule(0)
        await answer
        _hung = False


def _ask() -> None:
    connection.close_if_unusable_or_obsolete()
    # An error is an answer too: requests then fail quickly by themselves.
    with suppress(DatabaseError), connection.cursor() as cursor:
        cursor.execute("SELECT 1")
