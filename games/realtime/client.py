"""The far end of one socket: what it is told, and what it is charged for the work it causes."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

import orjson
from django.conf import settings
from django.utils import translation

from games.errors import Refusal, TooMany
from games.frames import ServerFrame
from games.realtime.outbox import Outbox
from games.realtime.rate_limiter import HEAVY_COST, RateLimiter
from games.sentences import word

T = TypeVar("T")


class Client:
    def __init__(
        self, outbox: Outbox, address: str, player_work: RateLimiter, address_work: RateLimiter
    ) -> None:
        self.outbox = outbox
        self.address = address
        self.player_id = 0
        """Set when the socket is admitted."""
        self.screen_code = ""
        """Set instead for a big screen, which is no player."""
        self.language = settings.LANGUAGE_CODE
        self.epoch = 0
        """How many moves have been rejected. A move that names an earlier epoch is dropped."""
        self.told_of_outage = False
        self._player_work = player_work
        self._address_work = address_work

    @property
    def gone(self) -> bool:
        return self.outbox.closed

    @property
    def payer(self) -> int | str:
        """Whose limits it counts against."""
        return self.screen_code or self.player_id

    def say(self, frame: ServerFrame) -> None:
        self.outbox.post(orjson.dumps(frame).decode())

    def refuse(self, refusal: Refusal) -> None:
        self.say({"type": "error", "code": refusal.code, "reason": self.worded(word, refusal)})

    def reject(self, n: int, refusal: Refusal) -> None:
        self.say(
            {"type": "reject", "n": n, "code": refusal.code, "reason": self.worded(word, refusal)}
        )

    def worded(self, describe: Callable[..., T], *args: object) -> T:
        """Call something that words, in this socket's language and not the thread's."""
        with translation.override(self.language):
            return describe(*args)

    def tell_outage(self, outage: bool) -> None:
        if outage != self.told_of_outage:
            self.told_of_outage = outage
            self.say({"type": "storage", "ok": not outage})

    def charge(self, frames: int) -> None:
        """Count work against the player's allowance, as so many frames."""
        self._player_work.spend(self.payer, frames)

    def debt_seconds(self) -> float:
        return self._player_work.debt_seconds(self.payer)

    async def afford(self, frames: int) -> None:
        """Wait until the player may cause this much work, and charge it."""
        heavy, by_address = frames >= HEAVY_COST, self._address_work
        while debt := max(self.debt_seconds(), heavy * by_address.debt_seconds(self.address)):
            if self.gone:
                raise TooMany("too_much_at_once")
            await asyncio.sleep(debt)
        self.charge(frames)
        if heavy:
            by_address.spend(self.address, frames)
