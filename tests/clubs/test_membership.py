import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.accounts.merging import merge_guest
from games.clubs import membership
from games.clubs.leadership import OLD_LINKS
from games.clubs.models import Club
from games.errors import Conflict
from games.races import actions
from games.races.models import SeatStatus
from games.races.options import RoomOptions
from games.races.seating import join_room, leave_room, mark_connected
from tests.accounts.helpers import device_of
from tests.clubs.helpers import act, club_of, league, page, play_daily, post
from tests.support.games import begin_race, described, open_room, play, wait
from tests.support.refusals import raises_saying
from tests.support.results import finish, guests, listed

pytestmark = pytest.mark.usefixtures("db", "clock")

PARTS = ("", "/today", "/league", "/champions", "/members", "/race-night.ics")


def names_in(club):
    return [each.player.name for each in club.members()]


def test_joining_is_safe_to_repeat_and_forgives_a_mangled_link():
    ann, bo = guests("Ann", "Bo")
    club = club_of(ann, bo)
    assert post(bo, f"/clubs/{club.code.upper()}.%20/join").json() == {"code": club.code}
    assert (names_in(club), club.leader) == (["Ann", "Bo"], ann)
    assert post(bo, f"/clubs/{club.code[:-1]}/join").status_code == 404


def test_only_members_see_it_or_enter_its_room():
    ann, outsider = guests("Annabel", "Olga")
    club = club_of(ann)
    play_daily(club, ann, 100)
    act(ann, club, "night", weekday=4, at="19:00")
    for viewer in (None, outsider):
        for part in PARTS:
            text = device_of(viewer).get(club.get_absolute_url() + part, follow=True).text
            assert "Join the club" in text
            assert "Annabel" not in text.partition("<body")[2]  # Its preview says who invites.
            assert club.room.code not in text
        for path in (f"/api/v1/clubs/{club.code}", f"/api/v1/clubs/{club.code}/league"):
            assert device_of(viewer).get(path).status_code == 403
        assert device_of(viewer).get(f"/r/{club.room.code}").url == f"{club.members_path}?to=room"
    assert post(outsider, f"/rooms/{club.room.code}/join").status_code == 403
    assert [page(club, ann, part).status_code for part in PARTS] == [200] * len(PARTS)


def test_the_page_gives_away_nothing_of_a_secret_deal():
    ann, bo = guests("Ann", "Bo")
    club = club_of(ann, bo)
    deal = play_daily(club, ann, 100).deal
    text = page(club, bo).text
    assert "1:40" in text
    assert not [each for each in (deal.seed, "/deals/", "/attempts/") if each in text]


def test_the_201st_member_is_refused_until_someone_leaves():
    ann, last, late, *others = guests(*(f"Player {n}" for n in range(201)))
    club = club_of(ann)
    for player in (*others, last):
        membership.join_club(club, player)
    refusal = act(late, club, "join")
    assert (refusal.status_code, "200 members" in refusal.json()["detail"]) == (409, True)
    assert act(last, club, "join").status_code == 200
    act(last, club, "leave")
    assert act(late, club, "join").status_code == 200


def test_new_clubs_are_throttled():
    (ann,) = guests("Ann")
    made = [post(ann, "/clubs", name="A", variant="box-kite").status_code for _ in range(21)]
    assert made == [200] * 20 + [429]


def test_only_its_leader_runs_it_and_it_outlives_them():
    ann, bo, cy = guests("Ann", "Bo", "Cy")
    club = club_of(ann, bo, cy)
    body = {"name": "Ours", "player": cy.pk, "weekday": 1, "at": "10:00"}
    for action in ("name", "night", "no-night", "link", "leader", "remove"):
        assert act(bo, club, action, **body).status_code == 403
    act(ann, club, "name", name="  <b>Ours</b>\n")
    assert "&lt;b&gt;Ours&lt;/b&gt;" in page(club, bo).text
    assert "<b>Ours" not in page(club, bo).text + page(club, None).text
    act(ann, club, "leader", player=cy.pk)
    assert club.leader == cy
    act(cy, club, "leave")
    assert club.leader == ann
    assert act(ann, club, "leader", player=cy.pk).status_code == 409
    act(ann, club, "leave"), act(bo, club, "leave"), act(cy, club, "join")
    assert club.leader == cy


def test_someone_removed_stays_out_and_a_renewed_link_serves_only_members():
    ann, bo, cy = guests("Ann", "Bo", "Cy")
    club = club_of(ann, bo)
    old = club.get_absolute_url()
    join_room(club.room, bo)
    act(ann, club, "remove", player=bo.pk)
    assert club.room.seats.get(player=bo).status == SeatStatus.REMOVED
    assert act(bo, club, "join").status_code == 403
    act(ann, club, "link")
    for player in (bo, cy):
        for answer in (post(player, f"{old}/join"), device_of(player).get(old)):
            assert (answer.status_code, club.code in answer.text) == (403, False)
    assert "Today's deal" in device_of(ann).get(old).text
    assert act(bo, club, "join").status_code == 200
    assert post(bo, f"/rooms/{club.room.code}/join").status_code == 200


def test_its_room_is_cleared_when_others_expire(clock):
    ann, bo = guests("Ann", "Bo")
    club = club_of(ann, bo)
    join_room(room := club.room, ann)
    type(room).objects.filter(pk=room.pk).update(locked=True)
    for _ in range(2):
        wait(clock, 40 * 86400, room)
    assert (room.expired, room.due_at, room.seated().count()) == (False, None, 0)
    assert post(bo, f"/rooms/{room.code}/join").status_code == 200
    mark_connected(room.pk, [bo.pk])
    assert "Someone is in the room" in page(club, ann).text


def test_a_race_nights_group_is_kept_once_with_its_room_and_champion(clock):
    ann, bo, cy, outsider = guests("Ann", "Bo", "Cy", "Olga")
    room = open_room(ann, bo, cy, rounds=1)
    for attempt, seconds in zip(begin_race(room, clock), (200, 100, 210), strict=True):
        finish(attempt, seconds)
    series = room.series.get().pk
    assert "Keep this group" in device_of(ann).get(f"/series/{series}/podium").text
    assert "invitation" in device_of(ann).get(f"/clubs/new?series={series}").text
    wanted = {"name": "Fridays", "variant": "box-kite", "series": series}
    assert post(outsider, "/clubs", **wanted).status_code == 403
    club = club_of(ann, **wanted)
    assert names_in(club) == ["Ann"]
    assert "You have an invitation" in device_of(bo).get("/").text
    assert device_of(bo).get(f"/clubs/new?series={series}").url == club.get_absolute_url()
    assert device_of(outsider).get(f"/clubs/new?series={series}").status_code == 403
    leave_room(room.pk, cy.pk)
    assert "Fridays" not in device_of(cy).get("/").text

    assert club_of(bo, **wanted) == club == Club.objects.get(room=room)
    assert "You have an invitation" not in device_of(bo).get("/").text
    assert names_in(club) == ["Ann", "Bo"]
    assert league(club, bo) == [(1, "Bo", 3), (2, "Ann", 2), (3, "Cy", 1)]
    assert '<bdi translate="no">Bo</bdi> is the champion' in page(club, bo).text
    assert club.get_absolute_url() in device_of(bo).get("/").text


def test_a_kept_group_is_told_in_its_room_and_is_still_invited_next_week(clock):
    ann, bo, gone, pest = guests("Ann", "Bo", "Cy", "Pest")
    room = open_room(ann, bo, gone, pest, rounds=1)
    for attempt in begin_race(room, clock):
        finish(attempt, 100)
    assert described(room)["club"] is None
    club = club_of(ann, series=room.race.series_id)
    assert described(room)["club"] == {"requests": 0}
    assert "Join the club" in device_of(bo).get(f"/r/{room.code}/club").text
    leave_room(room.pk, gone.pk)
    actions.remove_player(room.pk, ann.pk, pest.pk)
    for _ in range(2):
        wait(clock, 4 * 86400, room)
    assert room.members_only
    for path in ("/", f"/r/{room.code}"):
        pages = [device_of(each).get(path, follow=True).text for each in (bo, gone, pest)]
        assert [club.code in text for text in pages] == [True, False, False]


@pytest.mark.parametrize("someone_looks_in_daily", [False, True])
def test_next_weeks_night_opens_on_a_lobby(clock, someone_looks_in_daily):
    ann, bo = guests("Ann", "Bo")
    room = club_of(ann, bo).room
    type(room).objects.update(rounds=1)
    for week in (1, 2):
        join_room(room, ann), join_room(room, bo)
        mark_connected(room.pk, [ann.pk, bo.pk])
        room.refresh_from_db()
        shown = described(room)
        assert (shown["phase"], shown["series"]["id"], shown["left"]) == ("lobby", None, [])
        for attempt in begin_race(room, clock):
            finish(attempt, 100)
        assert described(room)["race"]["number"] == week
        for _ in range(8):
            if someone_looks_in_daily:
                mark_connected(room.pk, [ann.pk])
            wait(clock, 20 * 3600, room)


def test_a_group_is_kept_only_after_the_podium_and_its_room_stays_the_hosts(clock):
    host, guest, pest, friend = guests("Ann", "Bo", "Pest", "Di")
    room = open_room(host, guest, pest, rounds=1)
    actions.remove_player(room.pk, host.pk, pest.pk)
    attempts = begin_race(room, clock)
    wanted = {"name": "Mine", "variant": "box-kite", "series": room.race.series_id}
    assert post(guest, "/clubs", **wanted).status_code == 409
    finish(attempts[0], 100), finish(attempts[1], 110)
    actions.change_options(room.pk, host.pk, RoomOptions(locked=True))
    club = club_of(guest, host, pest, **wanted)
    act(guest, club, "remove", player=host.pk)
    room.refresh_from_db()
    assert (room.host, room.locked, room.seated().count()) == (host, True, 2)
    actions.change_options(room.pk, host.pk, RoomOptions(locked=False))
    assert post(friend, f"/rooms/{room.code}/join").status_code == 200
    assert post(pest, f"/rooms/{room.code}/join").status_code == 403

    act(guest, club, "link")
    assert device_of(friend).get(f"/clubs/new?series={wanted['series']}").status_code == 403
    assert post(friend, "/clubs", **wanted).status_code == 403
    assert club.code not in device_of(friend).get("/").text
    wait(clock, 2 * 86400, room)
    assert post(friend, f"/rooms/{room.code}/join").status_code == 403
    assert post(pest, f"/rooms/{room.code}/join").status_code == 200


@pytest.mark.parametrize("way_out", ["leave", "remove"])
def test_a_race_goes_on_to_its_end_for_someone_who_is_no_longer_a_member(clock, way_out):
    ann, bo, cy = players = guests("Ann", "Bo", "Cy")
    room = (club := club_of(*players)).room
    for player in players:
        join_room(room, player)
    mark_connected(room.pk, [player.pk for player in players])
    room.refresh_from_db()
    anns, bos, cys = begin_race(room, clock)
    play(bos, banked=100, ms=90_000)
    act(ann if way_out == "remove" else bo, club, way_out, player=bo.pk)
    assert device_of(bo).get(f"/r/{room.code}").status_code == 200
    finish(bos, 100), finish(anns, 110), finish(cys, 120)
    shown = described(room)["players"]["Bo"]
    assert (shown["place"], shown["points"], shown["seated"], shown["removed"]) == (
        1,
        3,
        False,
        True,
    )
    assert listed(by="race_wins") == [(1, "Bo")]
    assert post(bo, f"/rooms/{room.code}/join").status_code == 403
    assert [attempt.player for attempt in begin_race(room, clock)] == [ann, cy]
    assert room.seats.get(player=bo).status == SeatStatus.REMOVED


def test_the_calendar_event_opens_the_club_for_members_and_admits_nobody():
    ann, outsider = guests("Ann", "Olga")
    act(ann, club := club_of(ann), "night", weekday=4, at="19:00")
    event = page(club, ann, "/race-night.ics").text.replace("\r\n ", "")
    assert (club.code in event, club.members_path in event) == (False, True)
    act(ann, club, "link")
    assert "Today's deal" in device_of(ann).get(club.members_path).text
    refusal, door = post(outsider, f"{club.members_path}/join"), device_of().get(club.members_path)
    assert (refusal.status_code, door.status_code) == (403, 200)
    assert club.code not in refusal.text + door.text


def test_coming_and_going_and_new_links_store_only_so_much(clock, settings):
    settings.RATE_LIMITS = False
    ann, bo = guests("Ann", "Bo")
    club = club_of(ann)
    for _ in range(OLD_LINKS + 5):
        clock.skip(1)
        latest = club.get_absolute_url()
        act(bo, club, "join"), act(bo, club, "leave"), act(ann, club, "link")
    assert (club.memberships.count(), club.old_codes.count()) == (2, OLD_LINKS)
    assert device_of(ann).get(latest).status_code == 200


def test_a_merge_keeps_to_the_limit_of_clubs_and_costs_what_the_guest_brings(monkeypatch):
    def queries_to_merge(guest):
        with CaptureQueriesContext(connection) as queries:
            merge_guest(guest, account)
        return len(queries)

    monkeypatch.setattr("games.clubs.lifecycle.MAX_CLUBS_EACH", 5)
    account, first, second, *empty = guests("Ann", "One", "Two", "Three", "Four", "Five")
    with_no_clubs = [queries_to_merge(empty.pop()) for _ in range(2)][-1]
    for guest in (first, second) * 3:
        club_of(guest)
    merge_guest(first, account)
    with raises_saying(Conflict, "6 clubs"):
        merge_guest(second, account)
    assert (account.memberships.count(), second.memberships.count()) == (3, 3)
    assert queries_to_merge(empty.pop()) == with_no_clubs


@pytest.mark.parametrize("leaver_is_the_guest", [True, False])
def test_a_member_who_is_merged_with_a_leaver_can_enter_the_room(leaver_is_the_guest):
    ann, guest, account = guests("Ann", "Guest", "Bo")
    club = club_of(ann, guest, account)
    act(guest if leaver_is_the_guest else account, club, "leave")
    merge_guest(guest, account)
    assert post(account, f"/rooms/{club.room.code}/join").status_code == 200
