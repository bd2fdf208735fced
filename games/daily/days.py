"""The daily's days and their numbers."""

from datetime import UTC, date, datetime, time, timedelta

from django.db.models import Min

from games import clock
from games.daily.models import Daily

_GRACE = timedelta(hours=1)
"""For finishing a game that began before midnight."""


def today() -> date:
    return clock.now().date()


def end_of(day: date) -> datetime:
    return datetime.combine(day + timedelta(days=1), time(), UTC)


def closing_time(day: date) -> datetime:
    return end_of(day) + _GRACE


def is_closed(day: date) -> bool:
    return closing_time(day) <= clock.now()


def first_day() -> date:
    """The day of this site's daily number 1."""
    return Daily.objects.aggregate(day=Min("day"))["day"] or today()


def number_of(day: date, first: date) -> int:
    return (day - first).days + 1
