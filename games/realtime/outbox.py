"""What is on its way to one client. Some servers make `send` wait until the client reads."""

import asyncio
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
        self._events: asyncio.Queue[Event] = asyncio.Queue()
        self._unread = 0
        self._sender = asyncio.create_task(self._send_all(send))
        self.closed = False

    def accept(self) -> None:
        self._events.put_nowait({"type": "websocket.accept"})

    def post(self, text: str) -> None:
        if self._unread > MAX_UNREAD_CHARACTERS:
            self.close(4429)
        elif not self.closed:
            self._unread += len(text)
            self._events.put_nowait({"type": "websocket.send", "text": text})

    def close(self, code: int) -> None:
        """Once everything posted so far has been sent."""
        if not self.closed:
            self.closed = True
            self._events.put_nowait({"type": "websocket.close", "code": code})

    def discard(self) -> None:
        self.closed = True
        self._sender.cancel()

    async def _send_all(self, send: Send) -> None:
        try:
            while True:
                event = await self._events.get()
                self._unread -= len(event.get("text", ""))
                await send(event)
        except _ENDED:
            self.closed = True
