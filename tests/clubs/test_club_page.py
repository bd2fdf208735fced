"""What a club's page and its room say about each other, and about last month."""

import pytest

from games.races.seating import join_room, mark_connected, mark_dropped
from tests.accounts.helpers import device_of
from tests.clubs.helpers import act, club_of, page, play_daily, utc
from tests.support.results import guests

pytestmark = pytest.mark.usefixtures("db", "clock")


def test_last_months_champion_is_named_for_a_week(clock):
    clock.set(utc(2027, 1, 30, 12))
    ann, bo = guests("Ann", "Bo")
    play_daily(club := club_of(ann, bo), ann, 100)
    clock.set(utc(2027, 2, 3, 12))
    play_daily(club, bo, 100)
    for day, named in ((3, True), (7, True), (8, False)):
        clock.set(utc(2027, 2, day, 13))
        assert ("Ann</bdi></b> <small>Champion of January 2027" in page(club, bo).text) == named


def test_someone_is_in_the_room_only_until_they_close_it():
    ann, bo = guests("Ann", "Bo")
    join_room((club := club_of(ann, bo)).room, bo)
    mark_connected(club.room_id, [bo.pk])
    text = page(club, ann).text
    assert "data-live>Someone is in the room" in text
    assert ">Race night</h2>" in text
    assert "Choose a weekly time" in text
    mark_dropped(club.room_id, bo.pk)
    assert "data-live>Someone is in the room" not in page(club, ann).text


def test_the_rooms_form_and_lobby_lead_back_to_the_club():
    club = club_of(ann := guests("Ann")[0])
    text = device_of(ann).get(f"/r/{club.room.code}").text
    assert text.count(f'href="{club.members_path}"><bdi translate="no">The Table<') == 2


def test_whoever_left_is_told_how_to_come_back():
    ann, bo = guests("Ann", "Bo")
    act(bo, club := club_of(ann, bo), "leave")
    assert "ask a member for the invite link" in device_of(bo).get(club.members_path).text
