"""Race night's weekly time."""

from datetime import UTC, datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from games import clock
from games.clubs.models import Club
from games.errors import NotFound

LENGTH = timedelta(hours=1)


class Night(NamedTuple):
    weekday: int
    at: time
    zone: str


def next_night(club: Club) -> datetime | None:
    """The start of the one that is on, or else of the next, in the zone that it was set in."""
    if club.night_weekday is None or club.night_time is None:
        return None
    zone, since = ZoneInfo(club.night_zone), clock.now() - LENGTH
    day = since.astimezone(zone).date()
    day += timedelta(days=(club.night_weekday - day.weekday()) % 7)
    start = datetime.combine(day, club.night_time, zone)
    # Adding to a zoned time keeps its wall clock.
    return start if start.astimezone(UTC) > since else start + timedelta(weeks=1)


def calendar_file(club: Club, url: str) -> bytes:
    # Only now, as icalendar takes 3 MB.
    from icalendar import Calendar, Event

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
    event.add("summary", f"Race night: {club.name}")
    event.add("description", f"Open the club, and go to its room.\n{url}")
    event.add("url", url)
    calendar = Calendar()
    calendar.add("prodid", "-//Solitaire Race//Clubs//EN")
    calendar.add("version", "2.0")
    calendar.add_component(zone_rules(ZoneInfo(club.night_zone), start))
    calendar.add_component(event)
    return bytes(calendar.to_ical())
