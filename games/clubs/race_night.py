"""Race night's weekly time."""

from datetime import UTC, datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _

from games import clock
from games.clubs.models import Club
from games.errors import NotFound

LENGTH = timedelta(hours=1)
_ALARM_BEFORE = timedelta(minutes=15)


class Night(NamedTuple):
    weekday: int
    at: time
    zone: str

    def next_start(self) -> datetime:
        """Of the one that is on, or else of the next, in its own zone."""
        zone, since = ZoneInfo(self.zone), clock.now() - LENGTH
        day = since.astimezone(zone).date()
        day += timedelta(days=(self.weekday - day.weekday()) % 7)
        start = datetime.combine(day, self.at, zone)
        # Adding to a zoned time keeps its wall clock.
        return start if start.astimezone(UTC) > since else start + timedelta(weeks=1)


def next_night(club: Club) -> datetime | None:
    if club.night_weekday is None or club.night_time is None:
        return None
    return Night(club.night_weekday, club.night_time, club.night_zone).next_start()


def calendar_file(club: Club, url: str) -> bytes:
    # Only now, as icalendar takes 3 MB.
    from icalendar import Alarm, Calendar, Event

    from games.clubs.calendar_zones import zone_rules

    start = next_night(club)
    if start is None:
        raise NotFound("no_weekly_time")
    event = Event()
    # With one id and a rising number, a calendar replaces the event that it was given before.
    event.add("uid", f"club-{club.pk}-{clock.epoch_ms(club.created_at)}@solitaire-race")
    event.add("sequence", int((club.changed_at - club.created_at).total_seconds()))
    event.add("dtstamp", clock.now())
    event.add("dtstart", start)
    event.add("duration", LENGTH)
    event.add("rrule", {"freq": "weekly"})
    event.add("summary", _("Race night") + f" · {club.name}")
    event.add("description", _("Open the club, and go to its room.") + f"\n{url}")
    event.add("url", url)
    alarm = Alarm()
    alarm.add("action", "DISPLAY")
    alarm.add("description", event["summary"])
    alarm.add("trigger", -_ALARM_BEFORE)
    event.add_component(alarm)
    calendar = Calendar()
    calendar.add("prodid", "-//Solitaire Race//Clubs//EN")
    calendar.add("version", "2.0")
    calendar.add_component(zone_rules(ZoneInfo(club.night_zone), start))
    calendar.add_component(event)
    return bytes(calendar.to_ical())
