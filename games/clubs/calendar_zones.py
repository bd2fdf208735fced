"""A time zone's changes of clock, as a calendar file states them (RFC 5545, 3.6.5).

Outlook reads only yearly rules, and icalendar writes only lists of dates. `zoneinfo` shows neither,
so the changes are found by asking it for offsets, and a rule is fitted to them.
"""

from bisect import bisect_left
from calendar import monthrange
from datetime import UTC, date, datetime, timedelta
from itertools import pairwise, takewhile
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from icalendar import Component, Timezone, TimezoneDaylight, TimezoneStandard

_YEARS = 15
"""Enough for any date to fall on every weekday, so that only one rule fits."""
_FEWEST_YEARS = 5
"""A rule that holds this long will do: Gaza's has exceptions for Ramadan, far ahead."""
_WEEK = timedelta(weeks=1)
_WEEKDAYS = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")


class _Change(NamedTuple):
    onset: datetime
    """By the wall clock as it was before the change."""
    before: timedelta
    after: timedelta


def zone_rules(zone: ZoneInfo, start: datetime) -> Timezone:
    """They hold from `start` on."""
    start = start.astimezone(UTC).replace(microsecond=0) - timedelta(days=1)
    changes = _changes(zone, start)
    rules = Timezone()
    rules.add("tzid", zone.key)
    parts = [_yearly(each, start.year - 1) for each in (changes[::2], changes[1::2])]
    if not all(parts):  # The clocks stay as they are, or follow no yearly rule.
        offset = _offset(zone, start)
        parts = [_part(each) for each in (_Change(datetime(1970, 1, 1), offset, offset), *changes)]
    for part in filter(None, parts):
        rules.add_component(part)
    return rules


def _offset(zone: ZoneInfo, moment: datetime) -> timedelta:
    return moment.astimezone(zone).utcoffset() or timedelta()


def _changes(zone: ZoneInfo, start: datetime) -> list[_Change]:
    weeks = (start + n * _WEEK for n in range(53 * _YEARS))
    return [
        _change_in_week(zone, week)
        for week, following in pairwise(weeks)
        if _offset(zone, week) != _offset(zone, following)
    ]


def _change_in_week(zone: ZoneInfo, week: datetime) -> _Change:
    before = _offset(zone, week)
    seconds = bisect_left(
        range(int(_WEEK.total_seconds())),
        True,
        key=lambda n: _offset(zone, week + timedelta(seconds=n)) != before,
    )
    moment = week + timedelta(seconds=seconds)
    return _Change((moment + before).replace(tzinfo=None), before, _offset(zone, moment))


def _yearly(changes: list[_Change], since: int) -> Component | None:
    """The rule for these changes, if they fall on one weekday of one week, year after year."""
    if not changes:
        return None
    first = changes[0]

    def change_in(year: int, week: date) -> _Change:
        day = date(year, week.month, 1) + timedelta(days=week.day - 1)
        day += timedelta(days=(first.onset.weekday() - day.weekday()) % 7)
        return first._replace(onset=datetime.combine(day, first.onset.time()))

    def years_right(week: date) -> int:
        right = (each == change_in(year, week) for year, each in enumerate(changes, week.year))
        return sum(takewhile(bool, right))

    week = max((first.onset.date() - timedelta(days=n) for n in range(7)), key=years_right)
    if years_right(week) < _FEWEST_YEARS:
        return None
    part = _part(change_in(since, week))
    part.add("rrule", {"freq": "yearly", **_week_from(week, _WEEKDAYS[first.onset.weekday()])})
    return part


def _week_from(first: date, weekday: str) -> dict[str, Any]:
    """That weekday among the seven days from `first`, in the simplest words that say it."""
    days_left = monthrange(first.year, first.month)[1] - first.day
    if days_left < 6:  # Cairo's week runs into November.
        from_end = (first - date(first.year + 1, 1, 1)).days
        return {"byday": weekday, "byyearday": list(range(from_end, from_end + 7))}
    if days_left == 6:
        return {"bymonth": first.month, "byday": f"-1{weekday}"}
    if first.day % 7 == 1:
        return {"bymonth": first.month, "byday": f"{first.day // 7 + 1}{weekday}"}
    days = list(range(first.day, first.day + 7))
    return {"bymonth": first.month, "byday": weekday, "bymonthday": days}


def _part(change: _Change) -> Component:
    part = TimezoneDaylight() if change.after > change.before else TimezoneStandard()
    part.add("dtstart", change.onset)
    part.add("tzoffsetfrom", change.before)
    part.add("tzoffsetto", change.after)
    return part
