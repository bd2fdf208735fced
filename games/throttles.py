"""How often one person or address may do a costly thing. With Redis, all processes share counts."""

import ipaddress
import logging
from dataclasses import dataclass
from functools import cache

from django.conf import settings
from django.http import HttpRequest
from limits import parse
from limits.errors import StorageError
from limits.storage import storage_from_string
from limits.strategies import FixedWindowRateLimiter

from games.errors import TooMany

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Throttle:
    what: str
    rate: str

    def spend(self, who: object) -> None:
        """Count one use, or refuse it."""
        self._ask(who, spend=True)

    def check(self, who: object) -> None:
        """Refuse if nothing is left, without counting a use."""
        self._ask(who, spend=False)

    def _ask(self, who: object, *, spend: bool) -> None:
        if not settings.RATE_LIMITS:
            return
        limiter = _limiter()
        ask = limiter.hit if spend else limiter.test
        try:
            allowed = ask(parse(self.rate), self.what, str(who))
        except StorageError:
            logger.warning("Redis is unreachable; throttles count within this process for now")
            limiter = _local_limiter()
            ask = limiter.hit if spend else limiter.test
            allowed = ask(parse(self.rate), self.what, str(who))
        if not allowed:
            raise TooMany(f"Too many {self.what}: the limit is {self.rate}. Try again shortly.")


GUESTS = Throttle("new players from this address", "600 per 10 minutes")
ROOMS = Throttle("new rooms", "60 per 10 minutes")
ROOMS_BY_ADDRESS = Throttle("new rooms from this address", "600 per 10 minutes")
DEALS = Throttle("new games", "30 per minute")
DEALS_BY_ADDRESS = Throttle("new games from this address", "300 per minute")
HINTS = Throttle("hints", "60 per minute")
HINTS_BY_ADDRESS = Throttle("hints from this address", "600 per minute")
RENAMES = Throttle("changes of name", "20 per minute")
WRONG_CODES = Throttle("wrong room codes", "60 per minute")
CONNECTIONS = Throttle("connections from this address", "1200 per minute")


def address_of(request: HttpRequest) -> str:
    return network_of(request.META["REMOTE_ADDR"])


def network_of(address: str) -> str:
    """Whoever has one IPv6 address has its whole /64, so that counts as one address."""
    parsed = ipaddress.ip_address(address)
    if isinstance(parsed, ipaddress.IPv4Address):
        return address
    return str(parsed.ipv4_mapped or ipaddress.ip_network((int(parsed), 64), strict=False))


@cache
def _limiter() -> FixedWindowRateLimiter:
    if not settings.REDIS_URL:
        return _local_limiter()
    storage = storage_from_string(
        settings.REDIS_URL, wrap_exceptions=True, socket_timeout=1, socket_connect_timeout=1
    )
    return FixedWindowRateLimiter(storage)


@cache
def _local_limiter() -> FixedWindowRateLimiter:
    return FixedWindowRateLimiter(storage_from_string("memory://"))
