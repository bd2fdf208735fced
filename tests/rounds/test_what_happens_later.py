"""Nothing that happens to one player lowers another's points or place, or takes their title."""

import pytest

from games.accounts.deletion import delete_player
from games.accounts.merging import merge_guest
from games.accounts.moderation import set_banned, void_result
from games.attempts.models import Attempt
from games.attempts.starting import start_solo
from games.challenges.operations import create_challenge, start_challenge
from games.clubs.membership import create_club, join_club
from games.clubs.models import Club
from games.errors import Refusal
from games.leaderboards.models import RatedAttempt
from games.players.models import Player
from games.players.operations import create_guest
from games.races.downtime import record_uptime
from games.races.options import RoomOptions
from games.races.seating import create_room, join_room
from games.reports.clubs import ClubReport
from games.reports.series import report_series
from tests.accounts.helpers import account_named, device_of, sign_in
from tests.clubs.helpers import act, club_of, league, play_daily, utc
from tests.support.games import begin_race, open_room, play, stock_pool, wait
from tests.support.refusals import raises_saying
from tests.support.results import BOX_KITE, begin_daily, daily, finish, guests, listed, race

pytestmark = pytest.mark.usefixtures("db", "clock")


def play_series(clock, players, *rounds):
    """Each round gives the players' times. Returns the series' id, and each round's attempts."""
    room = open_room(*players, rounds=len(rounds))
    played = [list(map(finish, begin_race(room, clock), times)) for times in rounds]
    return room.race.series_id, played


def table(series):
    return [(row.rank, row.label, row.points) for row in report_series(series).rows]


def titles(club):
    return [names for _, names in ClubReport(Club.objects.get(pk=club.pk)).champions()]


def standings(path):
    return [(row["rank"], row["name"]) for row in device_of().get(f"/api/v1{path}").json()["rows"]]


@pytest.mark.parametrize("winner_is_the_guest", [True, False])
def test_a_race_won_on_a_phone_stays_won_when_it_joins_an_idle_laptop(clock, winner_is_the_guest):
    account, guest, rival = account_named("Ann"), *guests("Guest", "Bo")
    idle, winner = (account, guest) if winner_is_the_guest else (guest, account)
    series, _ = play_series(clock, [idle, winner, rival], [None, 100, 110])
    [(_, _, rating), _] = listed("rating", by="rating")
    assert sign_in(device_of(guest), "ann").status_code == 302
    assert listed("played", "wins", "rating", by="race_wins") == [(1, "Ann", 1, 1, rating)]
    assert table(series) == [(1, "Ann", 2), (2, "Bo", 1)]
    [game] = device_of().get(f"/api/v1/players/{account.pk}/history").json()["rows"]
    assert (game["place"], game["racers"]) == (1, 2)
    results = device_of().get("/api/v1" + game["replay"]).json()
    assert ([run["name"] for run in results["runs"]], results["removed"]) == (["Ann", "Bo"], 0)


def test_of_two_tries_at_a_daily_the_first_with_a_move_stands(clock):
    ann, early, late = guests("Ann", "Early", "Late")
    for player, seconds in ((ann, None), (early, 200), (late, 100)):
        daily(player, seconds), clock.skip(1)
    merge_guest(late, ann), merge_guest(early, ann)
    report = device_of(ann).get("/api/v1/daily/box-kite").json()
    assert [row["time_ms"] for row in report["rows"]] == [report["you"]["time_ms"]] == [200_000]


def test_a_merge_moves_nobody_in_standings_that_have_closed(clock):
    players = guests("Ann", "Phone", "Bo")
    for seconds, player in enumerate(players, start=100):
        daily(player, seconds)
    clock.skip(3 * 86400)
    merge_guest(players[1], players[0])
    assert standings("/daily/box-kite?day=2027-03-10") == [(1, "Ann"), (2, "Second try"), (3, "Bo")]


def test_two_rows_of_a_finished_table_are_not_added_up_to_take_its_title(clock):
    ann, phone, _ = players = guests("Ann", "Phone", "Bo")
    series, _ = play_series(clock, players, [110, None, 100], [None, 100, 110], [100, None, 110])
    before = [(1, "Bo", 4), (2, "Ann", 3), (3, "Phone", 2)]
    assert table(series) == before
    merge_guest(phone, ann)
    assert table(series) == before[:2]


def test_shared_champions_stay_so_when_another_is_voided_or_banned(clock):
    players = guests("Ann", "Bo", "Cy", "Di")
    rounds = [100, 120, 110, 130], [110, 100, 120, 130], [130, 120, 100, 110]
    series, played = play_series(clock, players, *rounds)
    before = [(1, "Cy", 9), (2, "Ann", 8), (2, "Bo", 8), (4, "Di", 5)]
    assert table(series) == before
    void_result(played[0][2].pk)
    champions = [(1, "Ann", 8), (1, "Bo", 8)]
    assert table(series) == [*champions, (3, "Cy", 6), (4, "Di", 5)]
    set_banned(players[3], True)
    assert table(series) == [*champions, (3, "Cy", 6)]
    set_banned(players[3], False)
    assert table(series)[-1] == (4, "Di", 5)


@pytest.mark.parametrize("days_later", [0, 31])
@pytest.mark.parametrize("kind", ["daily", "challenge"])
def test_a_deleted_winner_keeps_the_line_and_the_win(clock, kind, days_later):
    ann, bo = guests("Ann", "Bo")
    stock_pool()
    path, begin = "/daily/box-kite?day=2027-03-10", begin_daily
    if kind == "challenge":
        challenge = create_challenge(bo, BOX_KITE, 24)
        path, begin = challenge.get_absolute_url(), lambda who: start_challenge(who, challenge)
    won, _ = finish(begin(ann), 100), finish(begin(bo), 200)
    clock.skip(days_later * 86400)
    delete_player(ann)
    clock.skip(3 * 86400)
    assert standings(path) == [(1, "Deleted player"), (2, "Bo")]
    assert "Deleted player</bdi> won in 1:40" in device_of().get(f"/deals/{won.deal_id}").text
    assert listed() == [(1, "Bo")]


def test_lifting_a_ban_gives_back_the_title_and_the_club_whatever_was_voided_meanwhile(clock):
    ann, bo, cy = players = guests("Ann", "Bo", "Cy")
    club = club_of(*players)
    games = [play_daily(club, player, 100 + n) for n, player in enumerate(players)]
    clock.set(utc(2027, 4, 2))
    set_banned(ann, True), void_result(games[2].pk)
    assert (titles(club), league(club, cy, "2027-03")) == ([["Bo"]], [(1, "Bo", 2)])
    act(bo, club, "leader", player=cy.pk)
    assert club.leader == cy
    set_banned(ann, False)
    assert league(club, cy, "2027-03") == [(1, "Ann", 3), (2, "Bo", 2)]
    assert (titles(club), Club.objects.get().leader) == ([["Ann"]], ann)


def test_removing_the_old_months_leader_on_the_first_leaves_them_the_title(clock):
    kiri, lou = guests("Kiri", "Lou")
    club = club_of(kiri, zone="Pacific/Auckland")
    act(lou, club, "join", zone="America/Los_Angeles")
    play_daily(club, lou, 100), play_daily(club, kiri, 200)
    clock.set(utc(2027, 3, 31, 20))
    act(kiri, club, "remove", player=lou.pk)
    clock.set(utc(2027, 4, 2))
    assert titles(club) == [["Lou"]]


def test_a_round_that_an_outage_cut_off_gives_no_points(clock):
    room = open_room(*guests("Ann", "Bo"), rounds=1)
    anns, bos = begin_race(room, clock)
    finish(anns, 3500), play(bos, banked=20)
    record_uptime()
    wait(clock, 2 * 3600, room)
    assert room.race.interrupted
    assert table(room.race.series_id) == [(None, "Ann", 0), (None, "Bo", 0)]


@pytest.mark.parametrize(
    "begin",
    [
        lambda player, room, club: start_solo(player, BOX_KITE, seed="a"),
        lambda player, room, club: begin_daily(player),
        lambda player, room, club: create_room(player, RoomOptions(variant="box-kite")),
        lambda player, room, club: join_room(room, player),
        lambda player, room, club: create_club(player, "Late", BOX_KITE),
        lambda player, room, club: join_club(club, player),
    ],
    ids=["solo", "daily", "new room", "seat", "new club", "membership"],
)
@pytest.mark.parametrize("end", ["merge", "deletion", "ban"])
def test_a_request_that_was_on_its_way_gives_nothing_to_a_player_who_is_gone(begin, end):
    ann, guest = guests("Ann", "Guest")
    room, club, on_its_way = open_room(ann), club_of(ann), Player.objects.get(pk=guest.pk)
    ends = {"merge": (merge_guest, ann), "deletion": (delete_player,), "ban": (set_banned, True)}
    operation, *more = ends[end]
    operation(guest, *more)
    with raises_saying(Refusal, r"just been|banned"):
        begin(on_its_way, room, club)


def test_a_deletion_that_fails_part_way_changes_nothing(clock, monkeypatch):
    ann, bo = guests("Ann", "Bo")
    club = club_of(ann, bo)
    race(clock, {ann: 100, bo: 110})
    playing = begin_daily(ann)
    with monkeypatch.context() as patched:
        patched.setattr("games.accounts.changes.ensure_leader", lambda club: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            delete_player(ann)
    assert (Club.objects.get().leader.name, club.members().count()) == ("Ann", 2)
    assert (listed(by="race_wins"), Attempt.objects.get(pk=playing.pk).state) == (
        [(1, "Ann")],
        "playing",
    )


def test_a_chosen_name_beats_a_made_up_one():
    nameless, (ann, bo) = create_guest(None), guests("Ann", "Bo")
    merge_guest(ann, nameless), merge_guest(bo, nameless)
    assert Player.objects.filter(is_active=True).values_list("name", "named").get() == ("Ann", True)


def test_a_rival_who_is_deleted_during_a_race_is_still_rated_at_their_skill(clock):
    ann, bo, cy = guests("Ann", "Bo", "Cy")
    race(clock, {ann: 100, bo: 110})
    anns, cys = begin_race(open_room(ann, cy), clock)
    finish(anns, 100), delete_player(ann), finish(cys, 110)
    first, second = RatedAttempt.objects.filter(attempt__player=ann).order_by("pk")
    assert (second.number, second.entry_mu) == (2, first.mu)
