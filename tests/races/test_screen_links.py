"""What a big screen's link gives away, and what later events do to it."""

import pytest
from django.test import Client

from games.accounts.deletion import delete_player
from games.accounts.merging import merge_guest
from games.clubs.lifecycle import delete_club
from games.clubs.membership import keep_group
from games.pages.invites import qr_code
from games.players.models import Player
from games.players.operations import create_guest
from games.races.actions import resign_game
from games.races.changes import advance_overdue_room
from games.races.screens import open_screen
from games.races.seating import join_room, leave_room
from tests.clubs.helpers import club_of, post
from tests.support.games import begin_race, open_room, stock_pool


@pytest.fixture
def people(db, clock):
    return create_guest("Ann"), create_guest("Bo")


def screen(code):
    return Client().get(f"/tv/{code}")


def shows_qr_of(code, path):
    return qr_code(f"http://testserver{path}") in screen(code).text


def test_a_clubs_qr_code_admits_only_members_and_goes_with_the_club(people):
    ann, bo = people
    club = club_of(ann)
    join_room(club.room, ann)
    code = open_screen(club.room_id, ann.pk)
    assert shows_qr_of(code, f"{club.members_path}?to=room")
    assert post(bo, f"{club.members_path}/join").status_code == 403
    delete_club(club)
    assert screen(code).status_code == 404


def test_a_kept_room_stops_inviting_and_then_drops_the_links_of_outsiders(people, clock):
    ann, bo = people
    stock_pool()
    room = open_room(ann, bo, rounds=1)
    anns, bos = (open_screen(room.pk, each.pk) for each in people)
    assert shows_qr_of(anns, f"/r/{room.code}")
    for attempt in begin_race(room, clock):
        resign_game(room.pk, attempt.pk)
    club = keep_group(ann, "Ours", room.variant, "UTC", room.race.series_id)
    assert shows_qr_of(bos, f"{club.members_path}?to=room")
    assert room.code not in screen(bos).text
    clock.skip(2 * 24 * 3600)
    advance_overdue_room(room.pk)
    assert (screen(anns).status_code, screen(bos).status_code) == (200, 404)


def test_a_link_survives_a_merge_but_not_a_ban_or_a_deletion(people):
    ann, guest = people
    room = open_room(ann, guest)
    code = open_screen(room.pk, ann.pk)
    leave_room(room.pk, ann.pk)
    merge_guest(guest, ann)
    for banned, status in ((True, 404), (False, 200)):
        Player.objects.filter(pk=ann.pk).update(banned=banned)
        assert screen(code).status_code == status
    delete_player(ann)
    assert screen(code).status_code == 404


def test_guessing_is_limited_as_for_room_codes(people):
    code = open_screen(open_room(*people).pk, people[0].pk)
    assert {screen("22222222").status_code for _ in range(60)} == {404}
    assert screen(code).status_code == 429
