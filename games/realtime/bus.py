"""News between processes, over the channel layer. Any of it may be lost: see Hub.resync."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

logger = logging.getLogger(__name__)

_GROUP = "processes"
_TIMEOUT_SECONDS = 2


@dataclass
class BusMessage:
    changed_rooms: list[int] = field(default_factory=list)
    progress: list[tuple[int, int, int, int]] = field(default_factory=list)
    """Room, attempt, moves so far, cards banked."""
    reactions: list[tuple[int, int, str]] = field(default_factory=list)
    """Room, player, emoji."""


class Bus:
    """Each process sends all its news in one message a tick, so the cost does not grow by room."""

    def __init__(self, layer: Any, deliver: Callable[[BusMessage], None]) -> None:
        self._layer = layer
        self._deliver = deliver
        self._channel = ""
        self._outgoing = BusMessage()
        self._has_news = asyncio.Event()

    def compose(self) -> BusMessage:
        """The next message, for the caller to add to."""
        self._has_news.set()
        return self._outgoing

    async def publish(self) -> None:
        await self._has_news.wait()
        self._has_news.clear()
        news, self._outgoing = self._outgoing, BusMessage()
        message = {"type": "news", "from": self._channel, "news": vars(news)}
        try:
            await asyncio.wait_for(self._layer.group_send(_GROUP, message), _TIMEOUT_SECONDS)
        except TimeoutError:
            logger.warning("Redis does not answer, so news comes from the database")

    async def listen(self) -> None:
        # A retry keeps its channel, as an abandoned one would go on filling with news.
        self._channel = self._channel or await self._layer.new_channel()
        await self._layer.group_add(_GROUP, self._channel)
        while True:
            message = await self._layer.receive(self._channel)
            if message["from"] != self._channel:
                self._deliver(BusMessage(**message["news"]))
