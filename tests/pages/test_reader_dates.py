"""Every page, from both ends of the world, at an hour when they and UTC have three dates."""

import os
import re
import subprocess
import sys
from calendar import month_abbr, month_name
from datetime import date
from importlib.resources import files

import pytest
from django.urls import resolve

from games.daily.starting import start_daily
from games.pages.urls import urlpatterns
from games.races.models import Series
from tests.clubs.helpers import act, club_of, device_in, post, utc
from tests.support.games import stock_pool
from tests.support.results import BOX_KITE, finish, guests, race

WEST, EAST = "Pacific/Pago_Pago", "Pacific/Kiritimati"
"""UTC-11 and UTC+14. At 10:30 UTC on Wednesday 31 March, they have 30 March and 1 April."""

MONTH = "|".join([*month_name[1:], *month_abbr[1:]])
DATES_AND_TIMES = re.compile(
    rf"\b(?:[A-Z][a-z]+day,? |[A-Z][a-z][a-z] )?\d\d? (?:{MONTH})\b(?: 20\d\d)?"
    rf"|\b(?:{'|'.join(month_name[1:])})\b(?: 20\d\d)?"
    r"|(?:[A-Z][a-z]+day at )?\d\d?:\d\d [ap]\.m\."
    r'|(?<=value=")(?:20\d\d-\d\d-\d\d|\d\d:\d\d)'
)

# What each page says in the west, and in the east. Any other page has no date on it.
SHOWN = {
    "/daily": (
        {"30 March", "2027-03-30"},
        {"1 April", "2027-04-01"},
    ),
    "/daily?day=2027-03-31": (
        {"31 March", "Wednesday, 31 March", "March 2027", "2:00 a.m.", "Thursday, 1 April"},
        {"31 March", "March 2027", "3:00 a.m.", "Friday, 2 April"},
    ),
    "/challenges/{challenge}": (
        {"11:30 p.m.", "Wednesday, 31 March"},
        {"12:30 a.m.", "Friday, 2 April"},
    ),
    "/deals/{race}": ({"30 Mar 2027"}, {"1 Apr 2027"}),
    "/deals/{old_daily}": ({"20 Mar 2027"}, {"20 Mar 2027"}),
    "/series/{series}": ({"30 Mar 2027"}, {"1 Apr 2027"}),
    "/series/{series}/podium": ({"30 Mar 2027"}, {"1 Apr 2027"}),
    "/players/{ann}": (
        {"March 2027", "30 March", "30 Mar 2027"},
        {"April 2027", "1 April", "1 Apr 2027"},
    ),
    "/clubs/{club}": (
        {"2027-03-30", "March", "March 2027", "30 Mar 2027"}
        | {"Saturday at 11:30 p.m.", "3 April", "2027-04-03"},
        {"2027-04-01", "1 Apr 2027", "March", "March 2027"}
        | {"Monday at 12:30 a.m.", "5 April", "2027-04-05"},
    ),
    "/clubs/{club}/today": ({"Tuesday, 30 March"}, {"Thursday, 1 April"}),
    "/clubs/{club}/league": ({"March 2027"}, {"April 2027", "March"}),
    "/clubs/{club}/champions": ({"30 Mar 2027"}, {"1 Apr 2027"}),
    "/clubs/{club}/members": ({"23:30", "1 May"}, {"00:30", "1 May"}),
}


@pytest.fixture
def played(db, clock):
    """Ann's day, all in one minute, and the ids that addresses need."""
    clock.set(utc(2027, 3, 19, 10, 30))
    stock_pool()
    old_daily = finish(start_daily(*guests("Cy"), BOX_KITE, date(2027, 3, 20)), 100)
    clock.set(utc(2027, 3, 31, 10, 30))
    ann, bo = guests("Ann", "Bo")
    raced, _ = race(clock, {ann: 100, bo: 110}, rounds=1)
    series = Series.objects.get()
    club = club_of(ann, bo, series=series.pk)
    act(ann, club, "night", weekday=6, at="10:30", zone="UTC")
    stock_pool(count=2)
    return ann, {
        "ann": ann.pk,
        "attempt": start_daily(ann, BOX_KITE).pk,
        "challenge": post(ann, "/challenges", variant="box-kite", hours=24).json()["code"],
        "club": club.code,
        "old_daily": old_daily.deal_id,
        "race": raced.deal_id,
        "room": club.room.code,
        "series": series.pk,
    }


def addresses(ids):
    """Those in SHOWN, and one for every other route."""
    listed = {path.format(**ids): shown for path, shown in SHOWN.items()}
    covered = {resolve(path.partition("?")[0]).route for path in listed}
    blanks = {"slug": "box-kite", "attempt_id": ids["attempt"], "token": "unknown"}
    for route in {str(each.pattern) for each in urlpatterns} - covered:
        code = ids["room" if route.startswith("r/") else "club"]
        path = re.sub(r"<\w+:(\w+)>", r"{\1}", route).format(code=code, **blanks)
        listed[f"/{path}"] = (set(), set())
    return listed


@pytest.mark.parametrize("zone", [WEST, EAST])
def test_every_page_gives_the_readers_own_dates(played, zone):
    ann, ids = played
    device, expected, found = device_in(zone, ann), {}, {}
    for path, (west, east) in addresses(ids).items():
        answer = device.get(path)
        assert answer.status_code < 500, path
        if answer["Content-Type"].startswith("text/html"):
            found[path] = set(DATES_AND_TIMES.findall(answer.text))
        expected[path] = west if zone == WEST else east
    assert {path: dates for path, dates in found.items() if dates} == {
        path: dates for path, dates in expected.items() if dates
    }


def test_a_time_in_an_unknown_zone_is_marked_as_utc(played):
    ann, ids = played
    device = device_in("Etc/Unknown", ann)
    assert "at 1:00 p.m. UTC on Thursday, 1 April" in device.get("/daily").text
    assert "at 10:30 a.m. UTC on" in device.get(f"/challenges/{ids['challenge']}").text


def test_the_packaged_zones_win_over_the_hosts(tmp_path):
    (tmp_path / "Asia").mkdir()
    (tmp_path / "Asia/Tokyo").write_bytes((files("tzdata.zoneinfo") / "UTC").read_bytes())
    script = """import django, datetime, zoneinfo
django.setup()
print(datetime.datetime(2027, 1, 1, tzinfo=zoneinfo.ZoneInfo("Asia/Tokyo")).utcoffset())"""
    env = {**os.environ, "PYTHONTZPATH": str(tmp_path)}
    assert subprocess.check_output([sys.executable, "-c", script], env=env).strip() == b"9:00:00"
