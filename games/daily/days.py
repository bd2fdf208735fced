"""The daily's dates. Each player has their own today, so a date lasts 50 hours in all."""

from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo

from games import clock

_FIRST_ZONE = timezone(timedelta(hours=14))
_LAST_ZONE = timezone(timedelta(hours=-12))
_GRACE = timedelta(hours=1)
"""For finishing a game that began before the last midnight."""


def today(zone: tzinfo = UTC) -> date:
    return clock.now().astimezone(zone).date()


def oldest_today() -> date:
    return today(_LAST_ZONE)


def newest_today() -> date:
    return today(_FIRST_ZONE)


def is_today_somewhere(day: date) -> bool:
    return oldest_today() <= day <= newest_today()


def end_of(day: date, zone: tzinfo = UTC) -> datetime:
    return datetime.combine(day + timedelta(days=1), time(), zone).astimezone(UTC)


def closing_time(day: date) -> datetime:
    """For a new deal. A stored one has its own `closes_at`."""
    return end_of(day, _LAST_ZONE) + _GRACE
