"""What is on its way to one client. Some servers make `send` wait until the client reads."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any

MAX_UNREAD_CHARACTERS = 2 * 2**20
_ENDED = (OSError, RuntimeError)
"""How servers say that the connection has ended."""

Event = dict[str, Any]
Send = Callable[[Event], Awaitable[None]]


class Outbox:
    """Only its own task waits for the client, so one who does not read holds up no room."""

    def __init__(self, send: Send) -> None:
        # An `asyncio.Queue` would add about 20 µs to a move.
        self._events: deque[Event] = deque()
        self._posted: asyncio.Future[None] = asyncio.Future()
        self._unread = 0
        self._sender = asyncio.create_task(self._send_all(send))
        self.closed = False

    def accept(self) -> None:
        self._add({"type": "websocket.accept"})

    def post(self, text: str) -> None:
        if self._unread > MAX_UNREAD_CHARACTERS:
            self.close(4429)
        elif not self.closed:
            self._unread += len(text)
            self._add({"type": "websocket.send", "text": text})

    def close(self, code: int) -> None:
        """Once everything posted so far has been sent."""
        if not self.closed:
            self.closed = True
            self._add({"type": "websocket.close", "code": code})

    def discard(self) -> None:
        self.closed = True
        self._sender.cancel()

    def _add(self, event: Event) -> None:
        self._events.append(event)
        if not self._posted.done():
            self._posted.set_result(None)

    async def _send_all(self, send: Send) -> None:
        loop = asyncio.get_running_loop()
        try:
            while True:
                await self._posted
                while self._events:
                    event = self._events.popleft()
                    self._unread -= len(event.get("text", ""))
                    await send(event)
                self._posted = loop.create_future()
        except _ENDED:
            self.closed = True
