"""What is on its way to one client. Some servers make `send` wait until the client reads."""

import asyncio
import types
from collections import deque
from collections.abc import Awaitable, Callable, Generator
from typing import Any

MAX_UNREAD_CHARACTERS = 2 * 2**20
_ENDED = (OSError, RuntimeError)
"""How servers say that the connection has ended."""
_SENT = object()
Event = dict[str, Any]


class Outbox:
    """Nobody who posts waits, so a client that does not read holds up no room."""

    def __init__(self, send: Callable[[Event], Awaitable[None]]) -> None:
        self._send = send
        self._events: deque[Event] = deque()
        self._unread = 0
        self._sender: asyncio.Task[None] | None = None
        self.closed = False

    def post(self, event: Event) -> None:
        if self.closed:
            return
        if self._sender:
            self._events.append(event)
            self._unread += len(event.get("text", ""))
            return
        # Run by hand, as it seldom waits, and a task for each frame is a tenth of a move's cost.
        sending = self._send(event).__await__()
        try:
            waits_for = next(sending, _SENT)
        except _ENDED:
            self.closed = True
            return
        if waits_for is not _SENT:
            self._sender = asyncio.create_task(self._send_all(sending, waits_for))

    def post_text(self, text: str) -> None:
        if self._unread > MAX_UNREAD_CHARACTERS and not self.closed:
            self._events.clear()
            self.close(4429)
        self.post({"type": "websocket.send", "text": text})

    def close(self, code: int) -> None:
        self.post({"type": "websocket.close", "code": code})
        self.closed = True

    def discard(self) -> None:
        self.closed = True
        if self._sender:
            self._sender.cancel()

    async def _send_all(self, sending: Generator[Any, None, None], waits_for: Any) -> None:
        try:
            await _resume(sending, waits_for)
            while self._events:
                event = self._events.popleft()
                self._unread -= len(event.get("text", ""))
                await self._send(event)
        except _ENDED:
            self.closed = True
        self._sender = None


@types.coroutine
def _resume(started: Generator[Any, None, None], waits_for: Any) -> Generator[Any, None, None]:
    yield waits_for
    yield from started
