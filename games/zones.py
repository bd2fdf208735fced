"""Time zones, and the one place where an instant becomes a reader's date.

A request's reader is in the zone that their browser names in a cookie. If it names none that we
know, they read UTC. A zone is stored by its key, such as `Europe/London`.
"""

from datetime import UTC, date, datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones, reset_tzpath

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from games import clock
from games.http import View
from games.typed_text import fold


def use_packaged_zones() -> None:
    """Read only the `tzdata` package. Python prefers the host's database, which may be stale."""
    reset_tzpath([])
    ZoneInfo.clear_cache()
    _keys.cache_clear()


def find_zone(typed: str) -> ZoneInfo | None:
    key = _keys().get(fold(typed))
    return ZoneInfo(key) if key else None


def use_readers_zone(view: View) -> View:
    """Middleware. Templates then write every instant in that zone too."""

    def middleware(request: HttpRequest) -> HttpResponse:
        with timezone.override(find_zone(request.COOKIES.get("zone", "")) or UTC):
            return view(request)

    return middleware


def reader_zone() -> str | None:
    """Its key, if it is known. Django's own name for `Etc/GMT+5` is `-05`, which is no key."""
    zone = timezone.get_current_timezone()
    return zone.key if isinstance(zone, ZoneInfo) else None


def reader_date(moment: datetime) -> date:
    return timezone.localdate(moment)


def reader_today() -> date:
    return reader_date(clock.now())


@cache
def _keys() -> dict[str, str]:
    return {fold(key): key for key in available_timezones()}
