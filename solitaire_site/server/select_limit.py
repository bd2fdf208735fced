"""On Windows the event loop uses `select()`, which raises past 512 sockets and ends the process."""

import logging
from typing import Any

from twisted.internet.interfaces import ITCPTransport

logger = logging.getLogger(__name__)

MOST_CONNECTIONS = 490
"""The rest are for the listening port, Redis and the loop itself."""


def make_room(reactor: Any, busy: set[Any]) -> bool:
    """Whether one more connection fits, if need be in place of the oldest that is idle.

    `busy` are those with a request or a websocket. A browser keeps six more in case it needs
    them, and opens another if one has gone.
    """
    in_use = busy.union(reactor.getWriters())
    idle = [
        each
        for each in reactor.getReaders()
        if each not in in_use and ITCPTransport.providedBy(each)
    ]
    if len(in_use) + len(idle) < MOST_CONNECTIONS:
        return True
    if idle:
        idle[0].abortConnection()  # An orderly close would keep its place until a later turn.
        return True
    logger.warning("Refused a connection: this system allows only %s at once", MOST_CONNECTIONS)
    return False
