"""A club's page and the home page lead with the thing to do now, and results lead back."""

import re
from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from games.accounts.moderation import set_banned
from games.daily.starting import start_daily
from games.races.models import Room, Seat
from tests.accounts.helpers import device_of
from tests.clubs.helpers import act, club_of, club_race, device_in, page, play_daily, utc
from tests.support.games import stock_pool
from tests.support.results import BOX_KITE, guests

pytestmark = pytest.mark.usefixtures("db", "clock")


@pytest.fixture
def sunday(db, clock):
    """Race night is at 19:00 today."""
    clock.set(utc(2027, 3, 14, 5))
    ann, bo = guests("Ann", "Bo")
    club = club_of(ann, bo)
    act(ann, club, "night", weekday=6, at="19:00")
    return club, ann, bo


def words(html):
    return " ".join(strip_tags(html.replace("<small", " <small")).split())


def main_actions(html):
    html = html.partition("<dialog")[0]
    return [words(x[1]) for x in re.findall(r'<(a|button) class="[^"]*primary.*?>(.*?)</\1>', html)]


def rows(html):
    body = re.search("<tbody>(.*?)</tbody>", html, re.S)[1]
    return [words(row) for row in body.split("</tr>")[:-1]]


def test_both_pages_lead_with_the_thing_to_do_now(sunday, clock):
    club, ann, bo = sunday

    def shown():
        ours, home = page(club, bo).text, device_of(bo).get("/").text
        heading = re.search('id="next".*?<h2.*?>(.*?)</h2>', ours, re.S)[1]
        line = re.search('id="your-club".*?<p class="lead">(.*?)</p>', home, re.S)[1]
        assert home.index("The Table") < home.index("Make a room")
        return heading, main_actions(ours), words(line), *main_actions(home)

    opening, room = "Open the club", "Go to the room"
    assert shown() == ("Today's deal", ["Play today's deal"], "Today's deal is waiting.", opening)
    play_daily(club, ann, 90), play_daily(club, bo, 100)
    assert shown() == ("You solved today's deal in 1:40", [], "See how the others did.", opening)
    assert "You are 2nd of 2." in page(club, bo).text
    clock.set(utc(2027, 3, 14, 12))
    assert shown() == ("Race night", [], "Race night starts at 7:00 p.m. UTC", opening)
    clock.set(utc(2027, 3, 14, 18, 45))
    assert shown() == ("Race night starts soon", [room], "Race night starts at 7:00 p.m. UTC", room)
    clock.set(utc(2027, 3, 14, 19, 1))
    assert shown() == ("Race night has started", [room], "Race night has started.", room)
    Room.objects.update(rounds=1)
    club_race(club, clock, {ann: 110, bo: 100})
    Seat.objects.update(connected=False)
    assert shown() == ("Race night", [], "See how the others did.", opening)
    assert "Bo is the champion" in words(page(club, ann).text)
    clock.set(utc(2027, 3, 15, 12))
    stock_pool()
    start_daily(bo, BOX_KITE)
    assert shown()[1:3] == (["Continue your game"], "You have not finished today's deal.")


def test_the_home_page_leads_with_the_club_that_is_racing(sunday, clock):
    _, _, bo = sunday
    act(bo, club_of(bo, name="Mornings"), "night", weekday=6, at="05:00")
    home = device_of(bo).get("/").text
    assert home.index("Mornings") < home.index("The Table")


def test_someone_with_no_club_costs_no_query_about_clubs():
    (ann,) = guests("Ann")
    stock_pool()
    device, game = device_of(ann), start_daily(ann, BOX_KITE)
    for path in ("/", f"/attempts/{game.pk}"):
        with CaptureQueriesContext(connection) as queries:
            device.get(path)
        assert not [x for x in queries if re.search('^SELECT "(clubs|races)_', x["sql"])]
    assert main_actions(device.get("/").text) == ["Make a room"]


@pytest.mark.parametrize("now", [utc(2027, 3, 15, 5), utc(2027, 3, 15, 14)], ids=["open", "stored"])
def test_yesterdays_table_is_one_press_away(sunday, clock, now):
    club, ann, bo = sunday
    assert "Yesterday" not in page(club, ann).text
    act(cy := guests("Cy")[0], club, "join")
    play_daily(club, cy, 90), play_daily(club, bo, 100), play_daily(club, ann, 50, banked=20)
    club_race(club, clock, {ann: 100, bo: 110})
    clock.set(now)
    link = re.search('href="([^"]+)">Yesterday<', page(club, ann).text)[1]
    results = ["Cy 1:30 solved 3", "Bo 1:40 solved 2", "Ann 20 cards home 1"]
    assert rows(device_of(ann).get(link).text) == [f"{n} {x}" for n, x in enumerate(results, 1)]
    set_banned(cy, True)
    assert rows(device_of(ann).get(link).text) == [f"{n} {x}" for n, x in enumerate(results[1:], 1)]


@pytest.mark.parametrize("day", ["yesterday", "0001-01-01", "9999-12-31"])
def test_what_is_no_day_is_refused(sunday, day):
    assert page(*sunday[:2], f"/today?day={day}").status_code == 400


def test_nobody_is_yet_to_play_a_date_before_they_joined(sunday, clock):
    club, ann, _ = sunday
    clock.set(utc(2027, 3, 14, 20))
    act(guests("Kiri")[0], club, "join", zone="Pacific/Auckland")  # It is the 15th there.
    assert rows(page(club, ann).text) == [
        "– Ann not yet 0",
        "– Bo not yet 0",
        "– Kiri 0",
    ]
    assert "Kiri" not in page(club, ann, "/today").text


def test_the_club_offers_yesterdays_daily_while_it_would_keep_a_streak(sunday, clock):
    club, ann, bo = sunday
    play_daily(club, ann, 100)
    clock.set(utc(2027, 3, 16, 5))
    offer = "day=2027-03-15\">Play yesterday's daily"
    assert [offer in page(club, each).text for each in (ann, bo)] == [True, False]
    clock.set(utc(2027, 3, 16, 12))
    assert offer not in page(club, ann).text


def test_every_result_leads_back_to_its_club_and_only_for_members(sunday, clock):
    club, ann, bo = sunday
    club_of(ann, name="Other game", variant="freecell")
    (outsider,) = guests("Olga")
    games = {each: play_daily(club, each, 100) for each in (ann, outsider)}
    Room.objects.update(rounds=1)
    raced, _ = club_race(club, clock, {ann: 100, bo: 110})

    def ways_back(player, path):
        return re.findall(r'club-link.*?href="(.*?)"', device_of(player).get(path).text)

    day, series = date(2027, 3, 14), raced.deal.race.series_id
    for path in ("/daily", f"/deals/{raced.deal_id}", f"/series/{series}", "/attempts/{}"):
        assert ways_back(ann, path.format(games[ann].pk)) == [club.members_path], path
        assert ways_back(outsider, path.format(games[outsider].pk)) == [], path
    clock.set(utc(2027, 3, 16))
    for path in (f"/daily?day={day}", f"/deals/{games[ann].deal_id}"):
        assert ways_back(ann, path) == [f"{club.members_path}/today?day={day}"]
    assert (
        device_in("Asia/Tokyo", ann).get(f"{club.members_path}/today?day={day}").status_code == 200
    )
