import io
from datetime import UTC, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo, available_timezones

import pytest
from dateutil.rrule import rrulestr
from dateutil.tz import tzical
from icalendar import Calendar

from games.clubs.calendar_zones import zone_rules
from games.clubs.models import Club
from tests.clubs.helpers import act, club_of, device_in, page, utc
from tests.support.results import guests

pytestmark = pytest.mark.usefixtures("db", "clock")


@pytest.fixture
def sundays(db, clock):
    (ann,) = guests("Ann")
    club = club_of(ann, name="A;b,c\\\r\nEND:VEVENT <i>")
    assert act(ann, club, "night", weekday=6, at="19:00", zone=" europe/london").status_code == 200
    return club, ann


# Clocks change on 14 March in Los Angeles, 28 March in London and 4 April in Auckland.
@pytest.mark.parametrize(
    ("now", "los_angeles", "auckland"),
    [
        (utc(2027, 3, 5), "Sunday at 11:00 a.m.", "Monday at 8:00 a.m."),
        (utc(2027, 3, 12), "Sunday at 12:00 p.m.", "Monday at 8:00 a.m."),
        (utc(2027, 3, 21, 20, 1), "Sunday at 11:00 a.m.", "Monday at 7:00 a.m."),
        (utc(2027, 4, 2), "Sunday at 11:00 a.m.", "Monday at 6:00 a.m."),
    ],
)
def test_each_sees_the_time_by_their_own_clock(sundays, clock, now, los_angeles, auckland):
    club, ann = sundays
    clock.set(now)
    wanted = {"America/Los_Angeles": los_angeles, "Pacific/Auckland": auckland}
    for zone, words in (wanted | {"Europe/London": "Sunday at 7:00 p.m."}).items():
        assert words in device_in(zone, ann).get(club.get_absolute_url()).text


def test_the_page_says_when_it_is_on(sundays, clock):
    on = []
    for moment in ((18, 59), (19, 0), (19, 59), (20, 0)):
        clock.set(utc(2027, 3, 14, *moment))
        on.append("Race night has started" in page(*sundays).text)
    assert on == [False, True, True, False]


def test_the_calendar_file_keeps_the_name_as_text_and_carries_its_own_zone_rules(sundays):
    text = page(*sundays, "/race-night.ics").text
    calendar = Calendar.from_ical(text)
    (event,) = calendar.walk("VEVENT")
    assert event["summary"] == "Race night · A;b,c\\ END:VEVENT <i>"
    rules = calendar.walk("VTIMEZONE")[0]
    start = event.start.replace(tzinfo=tzical(io.StringIO(rules.to_ical().decode())).get())
    weeks = rrulestr(event["rrule"].to_ical().decode(), dtstart=start)
    assert list(weeks[1:3]) == [utc(2027, 3, 21, 19), utc(2027, 3, 28, 18)]


def test_the_calendar_event_rings_a_quarter_of_an_hour_before(sundays):
    (event,) = Calendar.from_ical(page(*sundays, "/race-night.ics").text).walk("VEVENT")
    (alarm,) = event.walk("VALARM")
    assert (alarm["action"], alarm["description"]) == ("DISPLAY", event["summary"])
    assert [each.trigger for each in event.alarms.times] == [utc(2027, 3, 14, 18, 45)]


@pytest.mark.parametrize(
    ("zone", "parts"),
    [
        (
            "Europe/Berlin",
            [
                ("DAYLIGHT", "2026-03-29 02:00:00", b"FREQ=YEARLY;BYDAY=-1SU;BYMONTH=3"),
                ("STANDARD", "2026-10-25 03:00:00", b"FREQ=YEARLY;BYDAY=-1SU;BYMONTH=10"),
            ],
        ),
        (
            "America/New_York",
            [
                ("DAYLIGHT", "2026-03-08 02:00:00", b"FREQ=YEARLY;BYDAY=2SU;BYMONTH=3"),
                ("STANDARD", "2026-11-01 02:00:00", b"FREQ=YEARLY;BYDAY=1SU;BYMONTH=11"),
            ],
        ),
        ("Asia/Tokyo", [("STANDARD", "1970-01-01 00:00:00", None)]),
    ],
)
def test_the_calendar_file_gives_changes_of_clock_as_yearly_rules(sundays, clock, zone, parts):
    club, ann = sundays
    clock.set(utc(2027, 3, 1))
    act(ann, club, "night", weekday=6, at="19:00", zone=zone)
    calendar = Calendar.from_ical(page(club, ann, "/race-night.ics").text)
    (rules,), (event,) = calendar.walk("VTIMEZONE"), calendar.walk("VEVENT")
    assert rules["tzid"] == event["dtstart"].params["tzid"] == zone
    assert parts == [
        (part.name, str(part["dtstart"].dt), part["rrule"].to_ical() if "rrule" in part else None)
        for part in rules.subcomponents
    ]


def offsets_stated(rules, until):
    """Each instant from which the rules give an offset, as dateutil expands them."""
    stated = []
    for part in Calendar.from_ical(rules.to_ical()).subcomponents:
        onsets = [first := part["dtstart"].dt]
        if "rrule" in part:
            rule = rrulestr(part["rrule"].to_ical().decode(), dtstart=first)
            onsets = rule.between(first, until.replace(tzinfo=None), inc=True)
            assert onsets[0] == first
        for onset in onsets:
            moment = (onset - part["tzoffsetfrom"].td).replace(tzinfo=UTC)
            stated.append((moment, part["tzoffsetto"].td))
    return [*sorted(each for each in stated if each[0] < until), (until, None)]


# In 2024 Casablanca followed Ramadan, and Asuncion had one change left.
@pytest.mark.slow
@pytest.mark.parametrize("year", [2024, 2027])
def test_the_calendars_rules_agree_with_every_zone(year):
    start, month = utc(year, 7, 1), timedelta(days=30)
    for zone in map(ZoneInfo, available_timezones()):
        rules = zone_rules(zone, start)
        years = 5 if zone.key in ("Asia/Gaza", "Asia/Hebron") else 15  # Ramadan comes in between.
        stated = offsets_stated(rules, utc(year + years, 1, 1))
        assert stated[0][0] <= start, zone
        for (since, offset), (until, _) in pairwise(stated):
            if until > (since := max(since, start)):
                monthly = (since + n * month for n in range((until - since) // month + 1))
                for moment in (*monthly, until - timedelta(seconds=1)):
                    assert moment == until or moment.astimezone(zone).utcoffset() == offset, zone
        if year == 2027:
            yearly = sorted((part.name, "rrule" in part) for part in rules.subcomponents)
            assert yearly in ([("STANDARD", False)], [("DAYLIGHT", True), ("STANDARD", True)]), zone


@pytest.mark.parametrize("zone", ["Etc/GMT+5", "Etc/GMT-14", "Etc/UTC", "Asia/Calcutta"])
def test_a_browsers_zone_is_stored_by_its_key(zone):
    ann, bo, cy = guests("Ann", "Bo", "Cy")

    def send(player, path, /, **body):
        answer = device_in(zone, player).post(f"/api/v1{path}", body, "application/json")
        assert answer.status_code == 200
        return answer.json()

    path = "/clubs/" + send(ann, "/clubs", name="Ours", variant="box-kite")["code"]
    send(ann, f"{path}/night", weekday=6, at="19:00")
    send(bo, f"{path}/join")
    send(cy, f"{path}/join", zone="Asia/Tokyo")
    assert "Sunday at 7:00 p.m." in device_in(zone, cy).get(path).text
    club = Club.objects.get()
    assert {club.night_zone, *club.members().values_list("zone", flat=True)} == {zone}
    assert page(club, ann, "/race-night.ics").status_code == 200
    send(ann, f"{path}/remove", player=bo.pk)
    send(cy, f"{path}/leave")


@pytest.mark.parametrize("zone", ["", "Etc/Unknown", "../UTC", "localtime"])
def test_an_unknown_zone_is_called_utc_and_replaces_no_known_one(sundays, zone):
    club, ann = sundays
    assert "your own time" in device_in("Asia/Tokyo", ann).get(club.get_absolute_url()).text
    text = device_in(zone, ann).get(club.get_absolute_url()).text
    assert "Sunday at 7:00 p.m. UTC" in text
    assert "your own time" not in text
    assert "Use UTC" in device_in(zone, ann).get(f"{club.get_absolute_url()}/members").text
    assert club.members().get().zone == "Asia/Tokyo"


def test_a_time_needs_a_real_zone_and_can_be_cleared(sundays):
    club, ann = sundays
    refusal = act(ann, club, "night", weekday=1, at="10:00", zone="Narnia")
    assert "not a time zone" in refusal.json()["detail"]
    act(ann, club, "no-night")
    assert page(club, ann, "/race-night.ics").status_code == 404
