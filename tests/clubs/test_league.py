import json

import pytest

from games.accounts.deletion import delete_player
from games.accounts.merging import merge_guest
from games.accounts.moderation import set_banned, void_result
from games.clubs.models import Club
from games.daily.days import today
from games.daily.starting import start_daily
from games.players.models import Player
from games.races.models import Room
from games.realtime.deadlines import fire_deadlines
from games.reports.clubs import ClubReport
from solitaire_site.cleanup import clean_up
from tests.accounts.helpers import account_named, device_of
from tests.clubs.helpers import act, club_of, league, page, play_daily, utc
from tests.support.games import play
from tests.support.results import guests

pytestmark = pytest.mark.usefixtures("db", "clock")

MARCH = [(1, "Ann", 3), (2, "Bo", 2), (3, "Cy", 1)]


@pytest.fixture
def march(db, clock):
    """Ann, who runs the club, beat Bo, who beat Cy."""
    players = guests("Ann", "Bo", "Cy")
    club = club_of(*players)
    games = [play_daily(club, player, 100 + n) for n, player in enumerate(players)]
    return club, *players, games


def april(clock):
    clock.set(utc(2027, 4, 2))


def test_ties_share_and_only_members_who_moved_take_part():
    *members, outsider = guests("Ann", "Bo", "Cy", "Di", "Ed", "Olga")
    club = club_of(*members)
    ann, bo, cy, di, ed = members
    play_daily(club, ann, 100), play_daily(club, bo, 100), play_daily(club, cy, 50, banked=20)
    play_daily(club, di, None), play_daily(club, outsider, 500)
    assert play_daily(club, ed, 1).forfeit == "pace"
    assert league(club, di) == [(1, "Ann", 2), (1, "Bo", 2), (3, "Cy", 1), (3, "Ed", 1)]
    assert (
        "March 2027 (not final yet)\n🏆 Ann: 2 points\n🏆 Bo: 2 points\n🥉 Cy"
        in page(club, di).text
    )


@pytest.mark.parametrize("month", ["2027", "2027-13", "March", "9" * 30 + "-01", "0-1"])
def test_what_is_no_month_is_refused(march, month):
    assert page(*march[:2], f"/league?month={month}").status_code == 400


def test_whoever_leaves_keeps_their_points_and_scores_no_more(march, clock):
    club, ann, bo, cy, _ = march
    act(bo, club, "leave")
    assert league(club, ann) == MARCH
    clock.skip(86400)
    act(cy, club, "leave")
    play_daily(club, ann, 100), play_daily(club, bo, 200), play_daily(club, cy, 300)
    assert league(club, ann) == [(1, "Ann", 4), *MARCH[1:]]
    act(bo, club, "join")
    assert league(club, ann) == [(1, "Ann", 5), (2, "Bo", 3), MARCH[2]]


@pytest.mark.parametrize("hour", [1, 14])
def test_a_past_month_keeps_whoever_leaves_even_before_it_is_stored(march, clock, hour):
    club, ann, bo, cy, _ = march
    clock.set(utc(2027, 4, 1, hour))
    act(ann, club, "remove", player=bo.pk), delete_player(ann)
    april(clock)
    assert league(club, cy, "2027-03") == [(1, "Deleted player", 3), *MARCH[1:]]
    assert Club.objects.get().leader == cy


def test_a_month_waits_for_its_last_game(clock):
    clock.set(utc(2027, 3, 31, 12))
    club = club_of(*(players := guests("Ann", "Bo")))
    play_daily(club, players[0], 60, banked=12)
    play(start_daily(players[1], club.variant), banked=20)
    april(clock)
    assert league(club, players[0], "2027-03") == [(1, "Ann", 1)]
    fire_deadlines()
    assert league(club, players[0], "2027-03") == [(1, "Bo", 2), (2, "Ann", 1)]


def test_a_ban_takes_a_player_out_of_an_open_month_and_passes_the_club_on(march):
    club, ann, bo, _, _ = march
    set_banned(ann, True)
    assert league(club, bo) == [(1, "Bo", 2), (2, "Cy", 1)]
    assert (page(club, ann).status_code, Club.objects.get().leader) == (403, bo)


def test_a_later_ban_only_hides_a_row_until_it_is_lifted(march, clock):
    club, ann, _, cy, _ = march
    april(clock)
    set_banned(cy, True)
    assert league(club, ann, "2027-03") == MARCH[:2]
    set_banned(cy, False)
    assert league(club, ann, "2027-03") == MARCH


def test_a_void_passes_on_even_a_stored_months_title(march, clock):
    club, ann, _, _, games = march
    april(clock)
    assert league(club, ann, "2027-03") == MARCH
    void_result(games[0].pk)
    assert league(club, ann, "2027-03") == [(1, "Bo", 2), (2, "Cy", 1)]


def test_an_account_takes_a_guests_club_and_titles(march, clock):
    club, ann, _, _, _ = march
    april(clock)
    merge_guest(ann, heir := account_named("Heir"))
    assert league(club, heir, "2027-03") == [(1, "Heir", 3), *MARCH[1:]]
    assert Club.objects.get().leader == heir
    exported = json.loads(device_of(heir).get("/account/data.json").getvalue())["clubs"]
    assert (exported["memberships"][0]["name"], exported["months"][0]["rank"]) == ("The Table", 1)


@pytest.mark.parametrize("day", [(3, 11), (3, 20), (4, 2)])
def test_two_members_who_are_one_person_become_one(march, clock, day):
    club, ann, _, cy, _ = march
    clock.set(utc(2027, *day))
    merge_guest(ann, cy)
    assert league(club, cy, "2027-03") == [(1, "Cy", 3), (2, "Bo", 2)]
    assert club.members().count() == 2


def test_a_void_does_not_bring_back_the_game_that_a_merge_set_aside(march):
    club, ann, _, cy, games = march
    merge_guest(ann, cy)
    void_result(games[0].pk)
    assert league(club, cy) == [(1, "Bo", 2)]


def test_giving_up_without_a_move_is_listed_with_no_points(march):
    club, *_ = march
    act(di := guests("Di")[0], club, "join")
    play_daily(club, di, None)
    *_, last = ClubReport(club).day(today())[0]
    assert (last.name, last.rank, last.points) == ("Di", None, 0)
    assert "no moves" in page(club, di).text
    assert league(club, di) == MARCH


def test_cleaning_up_spares_members_and_deletes_a_club_that_was_left_empty(clock):
    ann, bo = guests("Ann", "Bo")
    kept, left = club_of(ann), club_of(bo)
    kept.room.seats.all().delete()
    act(bo, left, "leave")
    clock.skip(100 * 86400)
    clean_up()
    assert (list(Club.objects.all()), kept.members().count()) == ([kept], 1)
    assert list(Room.objects.all()) == [kept.room]


def test_an_operator_renames_and_deletes_a_club(march):
    club = march[0]
    admin = device_of(Player.objects.create_superuser("operator", "a long password"))
    change = f"/admin/clubs/club/{club.pk}/change/"
    assert "Bo #" in admin.get(change).text
    assert "looks blank" in admin.post(change, {"name": "\u2800"}).text
    admin.post(change, {"name": "Polite"})
    assert "Polite" in admin.get(f"/admin/clubs/club/?q={club.code}").text
    chosen = {"action": "close", "_selected_action": club.pk}
    assert "cannot be undone" in admin.post("/admin/clubs/club/", chosen).text
    assert page(club, march[1]).status_code == 200
    admin.post("/admin/clubs/club/", chosen | {"confirmed": "Delete them"})
    assert page(club, march[1]).status_code == 404


def test_on_the_first_the_page_leads_to_the_month_that_is_still_being_decided(march, clock):
    club, ann, *_ = march
    clock.set(utc(2027, 4, 1, 2))
    text = page(club, ann).text
    assert "March league" in text
    assert "This table can still change." in text
    play_daily(club, ann, 100)
    text = page(club, ann).text
    assert "April league" in text
    assert '?month=2027-03">March (not final yet)<' in text
    april(clock)
    assert '?month=2027-03"><time datetime="2027-03">March<' in page(club, ann).text
