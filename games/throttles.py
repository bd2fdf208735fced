"""How often one person or address may do a costly thing. With Redis, all processes share counts."""

import ipaddress
import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from math import ceil

from django.conf import settings
from django.http import HttpRequest
from limits import parse
from limits.errors import StorageError
from limits.storage import storage_from_string
from limits.strategies import FixedWindowRateLimiter

from games.errors import Message, TooMany

logger = logging.getLogger(__name__)

REDIS_RETRY_SECONDS = 10
_redis_retry_at = 0.0


@dataclass(frozen=True)
class Throttle:
    code: str
    """Of its refusal. Its counts are kept under this too."""
    rate: str
    address_rate: str = ""
    """For all the players at one address together, as anyone can make more guests."""

    @property
    def by_address(self) -> "Throttle":
        return Throttle(f"{self.code}_from_address", self.address_rate)

    def charge(self, request: HttpRequest, cost: int = 1) -> None:
        """`spend`, for the request's player and its address."""
        if request.user.pk:
            self.spend(request.user.pk, cost)
        if self.address_rate:
            self.by_address.spend(address_of(request), cost)

    def spend(self, who: object, cost: int = 1) -> None:
        """Count one use, as `cost` of the rate's units, or refuse it."""
        self._enforce(FixedWindowRateLimiter.hit, who, cost)

    def check(self, who: object, cost: int = 1) -> None:
        """Refuse if too little is left, without counting a use."""
        self._enforce(FixedWindowRateLimiter.test, who, cost)

    def _enforce(self, allows: Callable[..., bool], who: object, cost: int) -> None:
        rate = parse(self.rate)
        key = rate, self.code, str(who)

        def enforce(limiter: FixedWindowRateLimiter) -> None:
            # A cost above the whole rate could never be paid, however long one waited.
            if not allows(limiter, *key, cost=min(cost, rate.amount)):
                wait = max(ceil(limiter.get_window_stats(*key).reset_time - time.time()), 1)
                raise TooMany(self.code, wait, most=rate.amount, advice=_advice(wait))

        if settings.RATE_LIMITS:
            _on_shared_counts(enforce)


GUESTS = Throttle("too_many_guests_from_address", "600 per 10 minutes")
ROOMS = Throttle("too_many_rooms", "60 per 10 minutes", "600 per 10 minutes")
DEALS = Throttle("too_many_games", "30 per minute", "300 per minute")
HINTS = Throttle("too_many_hints", "60 per minute", "600 per minute")
REVIEWS = Throttle("too_many_reviews", "120 per 10 minutes", "300 per 10 minutes")
RENAMES = Throttle("too_many_renames", "20 per minute")
LANGUAGE_CHANGES = Throttle("too_many_languages", "30 per minute")
WRONG_CODES = Throttle("too_many_room_codes", "60 per minute", "300 per minute")
CONNECTIONS = Throttle("too_many_connections_from_address", "1200 per minute")


def address_of(request: HttpRequest) -> str:
    return network_of(request.META["REMOTE_ADDR"])


def network_of(address: str) -> str:
    """Whoever has one IPv6 address has its whole /64, so that counts as one address."""
    parsed = ipaddress.ip_address(address)
    if isinstance(parsed, ipaddress.IPv4Address):
        return address
    return str(parsed.ipv4_mapped or ipaddress.ip_network((int(parsed), 64), strict=False))


def _advice(wait: int) -> Message:
    if wait > 60:
        return Message("wait_minutes", count=ceil(wait / 60))
    return Message("wait_seconds", count=wait)


def _on_shared_counts(operation: Callable[[FixedWindowRateLimiter], None]) -> None:
    """A failure is remembered, or with Redis frozen every caller would wait out its timeout."""
    global _redis_retry_at
    if settings.REDIS_URL and time.monotonic() >= _redis_retry_at:
        try:
            return operation(_limiter(settings.REDIS_URL))
        except StorageError:
            _redis_retry_at = time.monotonic() + REDIS_RETRY_SECONDS
            logger.warning("Redis is unreachable; throttles count within this process for now")
    return operation(_limiter())


@cache
def _limiter(url: str = "memory://") -> FixedWindowRateLimiter:
    timeouts = {"socket_timeout": 0.5, "socket_connect_timeout": 0.5}
    return FixedWindowRateLimiter(storage_from_string(url, wrap_exceptions=True, **timeouts))
