"""A weekly time as each member's clock shows it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.locales import time_of_day

_WAKING_HOURS = range(7, 23)


@dataclass(frozen=True, order=True)
class WallClock:
    shows: datetime
    """With no zone, so that no template changes it to the reader's."""
    in_utc: bool
    """The zone of a member whose browser names none."""

    def __str__(self) -> str:
        time = time_of_day(self.shows, in_utc=self.in_utc)
        return _("%(day)s at %(time)s") % {"day": date_format(self.shows, "l"), "time": time}

    @property
    def at_night(self) -> bool:
        return not self.in_utc and self.shows.hour not in _WAKING_HOURS


@dataclass
class SameClock:
    first: WallClock
    later: tuple[WallClock, ...]
    """Each other time that a change of clocks brings, in the first week that has it."""
    names: list[str] = field(default_factory=list)


def times_for(
    zones_by_name: Iterable[tuple[str, str]], start: datetime, weeks: int
) -> list[SameClock]:
    """From west to east. `start` is in the zone whose clocks the night follows."""
    nights = [(start + timedelta(weeks=n)).astimezone(UTC) for n in range(weeks)]
    readings: dict[str, tuple[WallClock, ...]] = {}
    groups: dict[tuple[WallClock, ...], SameClock] = {}
    for name, zone in zones_by_name:
        if zone not in readings:
            readings[zone] = _readings(nights, zone)
        times = readings[zone]
        groups.setdefault(times, SameClock(times[0], times[1:])).names.append(name)
    return sorted(groups.values(), key=lambda group: group.first)


def _readings(nights: list[datetime], zone: str) -> tuple[WallClock, ...]:
    firsts: dict[object, datetime] = {}
    for night in nights:
        shows = night.astimezone(ZoneInfo(zone)).replace(tzinfo=None)
        firsts.setdefault((shows.weekday(), shows.time()), shows)
    return tuple(WallClock(shows, zone == "UTC") for shows in firsts.values())
