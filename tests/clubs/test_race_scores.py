"""Races in a club's room count in its league, and its game can change."""

from datetime import date

import pytest

from games.accounts.merging import merge_guest
from games.accounts.moderation import set_banned, void_result
from games.clubs.models import Club
from games.daily.starting import start_daily
from games.engine.variants import VARIANTS
from games.races import actions
from games.races.downtime import record_uptime
from games.races.models import Room
from games.races.seating import join_room
from games.realtime.deadlines import fire_deadlines
from tests.accounts.helpers import device_of
from tests.clubs.helpers import act, begin_club_race, club_of, club_race, league, page, utc
from tests.support.games import begin_race, open_room, play, stock_pool
from tests.support.results import finish, guests

pytestmark = pytest.mark.usefixtures("db", "clock")


@pytest.fixture
def family(db, clock):
    players = guests("Ann", "Bo", "Cy")
    return club_of(*players), *players


def daily(player, slug, seconds, day=None):
    stock_pool(slug)
    return finish(start_daily(player, VARIANTS[slug], day), seconds)


def test_races_of_any_game_and_dailies_make_one_table(family, clock):
    club, ann, bo, cy = family
    daily(ann, "box-kite", 100), daily(bo, "box-kite", 200)
    Room.objects.update(slug="box-kite-sprint", open_boards=True)
    club_race(club, clock, {ann: None, bo: 120, cy: 110})
    assert league(club, ann) == [(1, "Ann", 2), (1, "Bo", 2), (1, "Cy", 2)]
    clock.set(utc(2027, 4, 2))
    assert league(club, ann, "2027-03") == [(1, "Ann", 2), (1, "Bo", 2), (1, "Cy", 2)]


def test_a_race_with_a_head_start_counts(family, clock):
    club, ann, bo, _ = family
    for player in (ann, bo):
        join_room(club.room, player)
    actions.fix_head_start(club.room_id, ann.pk, bo.pk, 4)
    games = club_race(club, clock, {ann: 200, bo: 100})
    assert not any(game.ranked for game in games)
    assert league(club, ann) == [(1, "Bo", 2), (2, "Ann", 1)]


def test_bots_are_left_out(family, clock):
    club, ann, bo, _ = family
    join_room(club.room, ann)
    actions.add_bot(club.room_id, ann.pk, "novice")
    club_race(club, clock, {ann: 60, bo: 70})
    assert club.room.series.get().scores.count() == 3
    assert league(club, ann) == [(1, "Ann", 2), (2, "Bo", 1)]


def test_a_race_that_an_outage_cut_off_gives_nothing(family, clock):
    club, ann, bo, _ = family
    for game in begin_club_race(club, clock, ann, bo):
        play(game, 20)
    record_uptime()
    clock.skip(7200)
    fire_deadlines()
    assert club.room.races.get().interrupted
    assert league(club, ann) == []


def test_points_are_among_those_who_are_members_at_the_end(family, clock):
    club, ann, bo, cy = family
    games = begin_club_race(club, clock, ann, bo, cy)
    act(cy, club, "leave")
    list(map(finish, games, (100, 110, 120)))
    act(bo, club, "leave")
    assert league(club, ann) == [(1, "Ann", 2), (2, "Bo", 1)]


def test_what_happens_to_one_racer_costs_the_others_nothing(family, clock):
    club, ann, bo, cy = family
    games = club_race(club, clock, {ann: 100, bo: 110, cy: 120})
    set_banned(cy, True)
    assert league(club, ann) == [(1, "Ann", 3), (2, "Bo", 2)]
    set_banned(cy, False), void_result(games[1].pk)
    assert league(club, ann) == [(1, "Ann", 3), (2, "Cy", 1)]
    merge_guest(ann, cy)
    assert league(club, cy) == [(1, "Cy", 3)]


def test_only_the_best_twenty_rounds_count(family, clock):
    club, ann, bo, _ = family
    daily(bo, "box-kite", 100), daily(ann, "box-kite", 200)
    for _ in range(20):
        club_race(club, clock, {ann: 100, bo: 110})
    assert league(club, ann) == [(1, "Ann", 40), (2, "Bo", 21)]


@pytest.mark.parametrize(
    ("night_zone", "month"), [("America/New_York", 3), ("Europe/Madrid", 4), (None, 4)]
)
def test_a_race_has_one_date_by_race_nights_clocks_or_else_the_leaders(clock, night_zone, month):
    ann, bo = guests("Ann", "Bo")
    club = club_of(ann, bo, zone="Asia/Tokyo")
    if night_zone:
        act(ann, club, "night", weekday=2, at="19:00", zone=night_zone)
    clock.set(utc(2027, 3, 31, 23))
    club_race(club, clock, {ann: 100, bo: 110})
    assert [n for n in (3, 4) if league(club, bo, f"2027-0{n}")] == [month]
    # It is still March for this reader, who is shown the table that has the night's points.
    assert f"{date(2027, month, 1):%B} league" in page(club, bo).text


def test_a_month_waits_for_a_race_that_has_yet_to_be_settled(family, clock):
    club, ann, bo, _ = family
    clock.set(utc(2027, 3, 31, 23))
    first, second = begin_club_race(club, clock, ann, bo)
    finish(first, 100), play(second, 20)
    clock.set(utc(2027, 4, 2))
    assert league(club, ann, "2027-03") == []
    fire_deadlines()
    assert league(club, ann, "2027-03") == [(1, "Ann", 2), (2, "Bo", 1)]
    assert Club.objects.get().open_month == date(2027, 4, 1)


def test_a_kept_group_starts_with_its_series_and_then_only_members_score(clock):
    ann, bo, cy = guests("Ann", "Bo", "Cy")
    room = open_room(ann, bo, cy, rounds=1)
    list(map(finish, begin_race(room, clock), (120, 110, 100)))
    club = club_of(ann, bo, series=room.race.series_id)
    assert league(club, ann) == [(1, "Cy", 3), (2, "Bo", 2), (3, "Ann", 1)]
    club_race(club, clock, {ann: 100, bo: 110, cy: 120})
    assert league(club, ann) == [(1, "Ann", 3), (1, "Bo", 3), (1, "Cy", 3)]


def test_members_have_different_emblems_which_are_those_of_the_room():
    ann, *others = guests(*(f"Player {n}" for n in range(37)))
    club = club_of(ann, *(members := others[2::3][:11]))  # Their ids suggest only four emblems.

    def emblems():
        listed = device_of(ann).get(f"/api/v1{club.get_absolute_url()}").json()["members"]
        return {member["player"]: member["emblem"] for member in listed}

    before = emblems()
    assert len(set(before.values())) == 12
    for player in reversed(members):
        join_room(club.room, player)
    assert dict(club.room.seats.values_list("player", "emblem")) == before == emblems()


def test_the_game_changes_from_the_next_month_that_has_begun_nowhere(family, clock):
    club, ann, bo, _ = family
    assert act(bo, club, "game", variant="freecell").status_code == 403
    assert act(ann, club, "game", variant="chess").status_code == 404
    act(ann, club, "game", variant="klondike"), act(ann, club, "game", variant="freecell")
    assert "From 1 April, the daily game is FreeCell." in page(club, bo).text

    clock.set(utc(2027, 3, 31, 12))  # It is April in Kiribati.
    assert "The change begins on 1 May." in page(club, ann, "/members").text
    act(ann, club, "game", variant="klondike")
    for day in (date(2027, 3, 31), date(2027, 4, 1)):
        daily(ann, "box-kite", 100, day), daily(bo, "freecell", 100, day)
    for moment in (utc(2027, 3, 31, 13), utc(2027, 5, 2)):
        clock.set(moment)
        assert league(club, ann, "2027-03") == [(1, "Ann", 1)]
        assert league(club, ann, "2027-04") == [(1, "Bo", 1)]
    assert 'data-post="/daily/klondike/attempt"' in page(club, bo).text
    assert "Box Kite" in page(club, bo, "/today?day=2027-03-31").text


def test_choosing_the_present_game_calls_a_change_off(family):
    club, ann, _, _ = family
    act(ann, club, "game", variant="freecell"), act(ann, club, "game", variant="box-kite")
    assert "the daily game is" not in page(club, ann).text
    assert club.variant_on(date(2027, 4, 1)).slug == "box-kite"
