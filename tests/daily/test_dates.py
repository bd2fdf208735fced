import random
import re
from datetime import UTC, date, datetime, time, timedelta
from importlib import import_module
from zoneinfo import ZoneInfo

import pytest
from django.apps import apps

from games.attempts.models import Attempt
from games.daily.models import Numbering
from games.daily.starting import start_daily
from games.deals.models import Deal
from games.errors import Gone
from tests.accounts.helpers import device_of
from tests.support.games import stock_pool
from tests.support.results import BOX_KITE, begin_daily, finish, guests

pytestmark = pytest.mark.usefixtures("db", "clock")

LOS_ANGELES = "America/Los_Angeles"


def start(device, **body):
    stock_pool()
    return device.post("/api/v1/daily/box-kite/attempt", body, "application/json")


def device_in(zone, player):
    device = device_of(player)
    device.cookies["zone"] = zone
    return device


def play_what_the_page_offers(device):
    assert start(device, day=str(device.get("/daily").context["report"].day)).status_code == 200
    return device.get("/daily").context["report"]


@pytest.mark.parametrize(
    ("utc", "days"),
    [("09:59:59", [9, 10]), ("10:00", [9, 10, 11]), ("11:59:59", [9, 10, 11]), ("12:00", [10, 11])],
)
def test_any_date_that_is_today_somewhere_can_be_started(clock, utc, days):
    clock.set(datetime.fromisoformat(f"2027-03-10T{utc}Z"))
    device = device_of(*guests("Ann"))
    answers = {day: start(device, day=f"2027-03-{day:02}").status_code for day in range(7, 14)}
    assert answers == {day: 200 if day in days else 400 for day in answers}
    assert Deal.objects.filter(pooled=False).count() == len(days)


def test_with_no_date_or_no_body_it_is_the_utc_date():
    device = device_in("Pacific/Auckland", *guests("Ann"))
    named = start(device, day="2027-03-10").json()
    assert start(device).json() == named
    assert device.generic("POST", "/api/v1/daily/box-kite/attempt").json() == named


@pytest.mark.parametrize("day", ["0001-01-01", "9999-12-31", "2027-02-30", "soon"])
def test_an_odd_date_is_refused(day):
    device = device_of(*guests("Ann"))
    assert start(device, day=day).status_code == 400
    assert device.get("/daily", {"day": day}).status_code in (400, 404)


def test_in_the_last_hour_a_game_resumes_but_none_starts(clock):
    ann, bo = guests("Ann", "Bo")
    attempt = begin_daily(ann)
    clock.set(datetime(2027, 3, 11, 12, 30, tzinfo=UTC))
    assert start_daily(ann, BOX_KITE, date(2027, 3, 10)) == attempt
    with pytest.raises(Gone):
        start_daily(bo, BOX_KITE, date(2027, 3, 10))


def test_monday_afternoon_and_tuesday_evening_in_los_angeles_make_a_streak(clock):
    device = device_in(LOS_ANGELES, *guests("Ann"))
    for day, hour in ((8, 15), (9, 17)):
        clock.set(datetime(2027, 3, day, hour, tzinfo=ZoneInfo(LOS_ANGELES)))
        report = play_what_the_page_offers(device)
    assert (report.day, report.streak.current) == (date(2027, 3, 9), 2)


@pytest.mark.parametrize(
    ("zone", "day"),
    [("Pacific/Auckland", 11), ("Asia/Calcutta", 10), ("../etc", 10), ("Europe", 10), ("", 10)],
)
def test_the_page_has_the_visitors_own_date(zone, day):
    assert device_in(zone, None).get("/daily").context["report"].day == date(2027, 3, day)


@pytest.mark.slow
def test_five_weeks_of_dates_and_streaks_in_three_zones_match_a_recount(clock, settings):
    settings.RATE_LIMITS = False
    zones, chance = [LOS_ANGELES, "Europe/London", "Pacific/Auckland"], random.Random(18)
    devices = {zone: device_in(zone, *guests(zone)) for zone in zones}
    days = [date(2027, 3, 3) + timedelta(days=n) for n in range(35)]  # All three change clocks.
    plays = [
        (datetime.combine(day, time(chance.choice([0, 12, 23]), 30), ZoneInfo(zone)), zone, day)
        for day in days
        for zone in zones
        if chance.random() < 0.85
    ]
    run_to, deals = {}, {}
    for moment, zone, day in sorted(plays):
        clock.set(moment)
        report = play_what_the_page_offers(devices[zone])
        run_to[zone, day] = run_to.get((zone, day - timedelta(days=1)), 0) + 1
        # A run is alive while the date after it is still today in the far west.
        oldest = (moment.astimezone(UTC) - timedelta(hours=12 + 24)).date()
        alive = [run for (who, end), run in run_to.items() if who == zone and end >= oldest]
        assert (report.day, report.streak.current) == (day, max(alive))
        deal = Attempt.objects.get(pk=report.you.attempt).deal_id
        assert deals.setdefault(day, deal) == deal
    assert len(set(deals.values())) == len(deals)


def test_a_missed_day_is_offered_while_it_can_still_save_the_streak(clock):
    device = device_in("Europe/London", *guests("Ann"))
    play_what_the_page_offers(device)
    clock.set(datetime(2027, 3, 12, 11, tzinfo=UTC))
    assert "Play yesterday's daily" in device.get("/daily").text
    clock.skip(3600)
    page = device.get("/daily")
    assert ("Play yesterday's" in page.text, page.context["report"].streak.current) == (False, 0)


def test_playing_tomorrows_daily_early_keeps_the_streak_and_the_page_says_which_it_is(clock):
    device = device_in(LOS_ANGELES, *guests("Ann"))
    for day in (7, 8, 9):
        clock.set(datetime(2027, 3, day, 15, tzinfo=ZoneInfo(LOS_ANGELES)))
        play_what_the_page_offers(device)
    clock.skip(24 * 3600)
    assert "This is the daily for" not in device.get("/daily").text
    assert "This is the daily for Thursday" in device.get("/daily?day=2027-03-11").text
    start(device, day="2027-03-11")
    page = device.get("/daily?day=2027-03-11")
    assert "Play today's daily" in page.text
    assert page.context["report"].streak.current == 3
    assert play_what_the_page_offers(device).streak.current == 5


def number(day):
    return device_of().get(f"/api/v1/daily/box-kite?day=2027-03-{day}").json()["number"]


@pytest.mark.parametrize("first", ["shown", "played"])
def test_a_dailys_number_stays_when_an_earlier_date_is_played(first):
    device = device_of(*guests("Ann"))
    if first == "shown":
        assert number(11) == 1
    else:
        start(device, day="2027-03-11")
    start(device, day="2027-03-10")
    assert (number(10), number(11)) == (0, 1)


def test_an_upgraded_site_goes_on_counting_from_its_earliest_daily(clock):
    device = device_of(*guests("Ann"))
    start(device, day="2027-03-11")
    Numbering.objects.all().delete()
    start(device, day="2027-03-10")
    clock.skip(5 * 24 * 3600)
    assert (number(15), number(11)) == (5, 1)


def test_a_daily_in_play_counts_on_the_profile_too():
    [ann] = guests("Ann")
    begin_daily(ann)
    [figures] = device_of().get(f"/api/v1/players/{ann.pk}").json()["variants"]
    assert figures["daily_streak"] == {"current": 1, "best": 1}
    assert "1 day in a row" in device_of().get(f"/players/{ann.pk}").text


def test_an_upgrade_keeps_open_deals_secret_for_longer_and_reopens_none(clock):
    ann, bo = guests("Ann", "Bo")
    old = finish(begin_daily(ann), 100)
    clock.set(datetime(2027, 3, 11, 5, tzinfo=UTC))
    new = begin_daily(ann)
    for attempt in (old, new):
        as_released = attempt.deadline - timedelta(hours=12)
        Deal.objects.filter(pk=attempt.deal_id).update(closes_at=as_released)
        ann.attempts.filter(pk=attempt.pk).update(deadline=as_released)
    import_module("games.daily.migrations.0002_later_closing").close_later(apps, None)
    new.refresh_from_db()
    assert new.deadline == new.deal.closes_at == datetime(2027, 3, 12, 13, tzinfo=UTC)
    with pytest.raises(Gone):
        start_daily(bo, BOX_KITE, date(2027, 3, 10))
    report = device_of(ann).get("/api/v1/daily/box-kite?day=2027-03-10").json()
    assert (report["deal"], report["count"], report["streak"]["current"]) == (old.deal_id, 1, 2)


def test_yesterdays_daily_in_auckland_is_not_final_and_says_when_its_replays_open(clock):
    (kiri,) = guests("Kiri")
    phone = device_in("Pacific/Auckland", kiri)
    opening = "The replays open at 2:00 a.m. on Friday, 12 March."

    def page_at(day, hour):
        clock.set(datetime(2027, 3, day, hour, tzinfo=ZoneInfo("Pacific/Auckland")))
        html = phone.get("/daily?day=2027-03-10").text
        return re.search(r'id="standings-heading">(.*?)<', html)[1], opening in html

    assert page_at(10, 9) == ("Results so far", False)
    finish(Attempt.objects.get(pk=start(phone, day="2027-03-10").json()["attempt"]), 100)
    assert page_at(10, 20) == ("Results so far", True)
    assert page_at(11, 9) == page_at(12, 1) == ("Results so far", True)
    assert page_at(12, 2) == ("Final results", False)
