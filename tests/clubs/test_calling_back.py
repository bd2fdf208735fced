"""The weekly time for each member, who is coming, and the message for the chat."""

import json
import re
from html import unescape

import pytest
from django.utils.html import strip_tags

from games.accounts.deletion import delete_player
from games.accounts.merging import merge_guest
from games.accounts.moderation import set_banned
from games.clubs.models import Membership
from tests.accounts.helpers import device_of
from tests.clubs.helpers import act, club_of, device_in, play_daily, post, utc
from tests.support.results import guests

pytestmark = pytest.mark.usefixtures("db", "clock")

NEW_YORK, MADRID, TOKYO = "America/New_York", "Europe/Madrid", "Asia/Tokyo"


@pytest.fixture
def family(db, clock):
    """It is Wednesday 10 March, at noon in UTC. They race on Sundays at 19:00 in New York."""
    ann, bo, cy = guests("Ann", "Bo", "Cy")
    club = club_of(ann, zone=NEW_YORK)
    act(bo, club, "join", zone=MADRID)
    act(cy, club, "join", zone=TOKYO)
    act(ann, club, "night", weekday=6, at="19:00", zone=NEW_YORK)
    return club, ann, bo, cy


def details(club):
    return device_of(club.leader).get(f"/api/v1{club.get_absolute_url()}").json()


def say(player, club, **body):
    return act(player, club, "coming", **{"night": details(club)["next_night"], **body})


def times(club, query, player=None):
    path = f"{club.members_path}/night-times?{query}"
    html = device_in(NEW_YORK, player or club.leader).get(path).text
    return [" ".join(strip_tags(each).split()) for each in re.findall("<li>.*?</li>", html, re.S)]


def test_a_picked_time_is_shown_for_each_member_through_the_year(family, clock):
    club, *_ = family
    clock.set(utc(2027, 1, 5))
    assert times(club, "weekday=6&at=19:00") == [
        "Sunday at 7:00 p.m. Ann",
        "Monday at 1:00 a.m. at night Bo In some weeks, from 15 March: Monday at 12:00 a.m.",
        "Monday at 9:00 a.m. Cy In some weeks, from 15 March: Monday at 8:00 a.m.",
    ]


def test_members_with_the_same_times_share_a_line(family):
    club, *_ = family
    for name, zone in {"Di": "Europe/Rome", "<i>": "UTC"}.items():
        act(*guests(name), club, "join", zone=zone)
    assert [line.partition(" In some")[0] for line in times(club, "weekday=5&at=09:00")] == [
        "Saturday at 9:00 a.m. Ann",
        "Saturday at 2:00 p.m. UTC &lt;i&gt;",
        "Saturday at 3:00 p.m. Bo and Di",
        "Saturday at 11:00 p.m. at night Cy",
    ]


def test_only_members_see_the_times_and_only_of_a_real_time(family):
    club, ann, *_ = family
    path = f"{club.get_absolute_url()}/night-times?"
    assert device_of(*guests("Eve")).get(f"{path}weekday=1&at=10:00").status_code == 403
    for query in ("weekday=7&at=10:00", "weekday=1&at=", "weekday=1&at=25:00", ""):
        assert device_of(ann).get(path + query).status_code == 400


def test_a_yes_is_safe_to_repeat_and_can_be_taken_back(family):
    club, ann, bo, _ = family
    for player in (bo, ann, bo):
        assert say(player, club).status_code == 200
    assert details(club)["coming"] == [ann.pk, bo.pk]
    say(ann, club, coming=False)
    assert details(club)["coming"] == [bo.pk]
    assert say(*guests("Eve"), club).json()["code"] == "club_members_only"


def test_a_yes_lasts_until_its_night_is_over(family, clock):
    club, _, bo, cy = family
    say(bo, club)
    shown = details(club)["next_night"]
    clock.set(utc(2027, 3, 14, 23, 59))
    assert details(club)["coming"] == [bo.pk]
    clock.skip(60)
    assert details(club)["coming"] == []
    assert say(cy, club, night=shown).json()["code"] == "night_changed"


def test_a_yes_does_not_follow_the_night_to_another_time(family):
    club, ann, bo, cy = family
    say(bo, club)
    shown = details(club)["next_night"]
    act(ann, club, "night", weekday=0, at="08:00", zone=TOKYO)  # The same moment.
    assert details(club)["coming"] == [bo.pk]
    act(ann, club, "night", weekday=6, at="14:00", zone=NEW_YORK)
    assert details(club)["coming"] == []
    assert say(cy, club, night=shown).json()["code"] == "night_changed"
    act(ann, club, "no-night")
    assert say(cy, club, night=shown).json()["code"] == "no_weekly_time"


def test_a_yes_works_in_the_hour_that_the_clocks_skip(family):
    club, ann, *_ = family
    act(ann, club, "night", weekday=6, at="02:30", zone=NEW_YORK)
    assert say(ann, club).status_code == 200
    assert details(club)["coming"] == [ann.pk]


def test_a_yes_is_exported_hidden_by_a_ban_and_forgotten_on_leaving_or_deletion(family):
    club, _, bo, cy = family
    say(bo, club), say(cy, club)
    exported = json.loads(device_of(bo).get("/account/data.json").getvalue())
    assert exported["clubs"]["memberships"][0]["coming_at"] == "2027-03-14T23:00:00+00:00"
    set_banned(bo, True)
    assert details(club)["coming"] == [cy.pk]
    set_banned(bo, False)
    assert details(club)["coming"] == [bo.pk, cy.pk]
    act(bo, club, "leave")
    delete_player(cy)
    assert not Membership.objects.exclude(coming_at=None)


@pytest.mark.parametrize("says_yes", [0, 1])
def test_a_yes_from_either_half_of_a_merge_holds(family, says_yes):
    club, ann, *halves = family
    say(halves[1 - says_yes], club)
    act(ann, club, "night", weekday=5, at="19:00", zone=NEW_YORK)
    say(halves[says_yes], club)
    merge_guest(*halves)
    assert details(club)["coming"] == [halves[1].pk]


def message(club, reader):
    html = device_of(reader).get(club.get_absolute_url()).text
    button = re.search(r'id="remind"[^>]*data-share="(.*?)" data-url="(.*?)"', html, re.S)
    assert button[2] == f"http://testserver{club.members_path}"
    return unescape(button[1]).replace("\xa0", " ").splitlines()


def test_the_message_names_whoever_has_not_played_the_deal_of_their_own_date(family, clock):
    club, ann, bo, cy = family
    for player in (bo, cy):
        play_daily(club, player, 100)
    assert message(club, bo) == ["The Table", "Today's deal is waiting for Ann."]
    clock.set(utc(2027, 3, 10, 15))  # Thursday begins in Tokyo.
    assert message(club, bo)[1] == "Today's deal is waiting for Ann and Cy."
    play_daily(club, ann, 100)
    play_daily(club, cy, 100, day=utc(2027, 3, 11).date())
    assert message(club, bo)[1] == "Time until race night: 4 days, 8 hours"
    act(ann, club, "no-night")
    assert message(club, bo) == []


def test_the_message_gives_a_near_night_by_everyones_clock(family, clock):
    club, ann, bo, cy = family
    say(cy, club)
    clock.set(utc(2027, 3, 14, 20, 0, 30))
    assert message(club, ann) == [
        "The Table",
        "Time until race night: 3 hours",
        "Ann · Sunday at 7:00 p.m.",
        "Bo · Monday at 12:00 a.m.",
        "Cy · Monday at 8:00 a.m.",
        "Coming: Cy",
    ]
    clock.set(utc(2027, 3, 14, 23))
    assert message(club, bo)[1:] == ["Race night has started. Come and race!"]


def test_a_big_clubs_message_stays_short(family, clock, settings):
    club, ann, *_ = family
    settings.RATE_LIMITS = False
    for number, player in enumerate(guests(*"DEFGHIJKL"), start=1):
        act(player, club, "join", zone=f"Etc/GMT+{number}")
    assert message(club, ann)[1].endswith("Ann, Bo, Cy, D, E, F, G, H, I, J and 2 others.")
    clock.set(utc(2027, 3, 14, 20))
    assert message(club, ann)[2:] == ["Open the link to see the time where you are."]


def test_the_messages_link_admits_nobody(family):
    club, _, bo, _ = family
    (eve,) = guests("Eve")
    assert "Remind the others" in device_of(bo).get(club.members_path).text
    assert club.code not in device_of(eve).get(club.members_path, follow=True).text
    assert post(eve, f"{club.members_path}/join").json()["code"] == "club_link_for_members"
