from datetime import UTC, datetime

import pytest
from django.db import transaction

from games.attempts.ending import end_attempt
from games.attempts.models import State
from games.attempts.starting import race_ghosts, start_solo
from games.leaderboards.models import Leaderboard, Total
from games.races.actions import add_bot
from solitaire_site.cleanup import clean_up
from tests.support.games import begin_race, open_room, stock_pool
from tests.support.results import BOX_KITE, board, daily, finish, guests, listed, race, solo

pytestmark = pytest.mark.usefixtures("db", "clock")
DAY = 24 * 3600


def test_wins_and_times_add_up():
    [ann] = guests("Ann")
    solo(ann, 300)
    best = solo(ann, 200)
    solo(ann, 50, banked=20)
    solo(ann, None)
    [row] = board().rows
    assert (row.played, row.wins, row.win_rate) == (4, 2, 0.5)
    assert (row.best_ms, row.mean_ms) == (200_000, 250_000)
    assert row.best_replay == f"/deals/{best.deal_id}?replay={best.pk}"


def test_equal_results_share_a_rank():
    for player, seconds in zip(guests("Ann", "Bo", "Cy", "Di"), (100, 200, 200, 300), strict=True):
        solo(player, seconds)
    assert listed(by="time") == [(1, "Ann"), (2, "Bo"), (2, "Cy"), (4, "Di")]
    assert listed(by="time", size=2, page=2) == [(2, "Cy"), (4, "Di")]


def test_a_daily_is_a_win_but_its_time_stays_in_its_own_standings():
    daily(*guests("Ann"), 100)
    assert listed("wins", "best_ms", "best_replay") == [(1, "Ann", 1, None, None)]
    assert listed(by="time") == []


def test_unranked_games_do_not_count():
    ann, bo = guests("Ann", "Bo")
    finish(start_solo(ann, BOX_KITE, seed="7"), None)
    finish(race_ghosts(ann, solo(bo, 300).deal), 100)
    assert (listed(), board(ann).you) == ([(1, "Bo")], None)


def test_a_result_counts_once_however_often_its_game_is_ended():
    attempt = solo(*guests("Ann"), 100)
    end_attempt(attempt.pk, State.RESIGNED)
    assert listed("played", "wins") == [(1, "Ann", 1, 1)]


def test_totals_are_rolled_back_with_their_result():
    [ann] = guests("Ann")
    with transaction.atomic():
        solo(ann, 100)
        assert listed() == [(1, "Ann")]
        transaction.set_rollback(True)
    assert (listed(), board().count) == ([], 0)


def test_a_race_win_needs_another_person_who_took_part(clock):
    ann, bo = guests("Ann", "Bo")
    race(clock, {ann: 100, bo: None})
    race(clock, {ann: 120, bo: 110})
    assert listed("wins", "race_wins", by="race_wins") == [(1, "Bo", 1, 1)]


def test_bots_are_on_no_board_and_beating_them_earns_no_rating(clock):
    [ann] = guests("Ann")
    room = open_room(ann)
    add_bot(room.pk, ann.pk, "novice")
    finish(begin_race(room, clock)[0], 100)
    assert listed("wins", "race_wins", "rating") == [(1, "Ann", 1, 0, None)]


def test_rates_and_means_are_listed_once_they_rest_on_enough_games():
    [ann] = guests("Ann")
    for seconds in (100, 200, None, None):
        solo(ann, seconds)
    assert listed(by="win_rate") == listed(by="mean_time") == []
    assert board(ann, by="win_rate").you.rank is None
    solo(ann, 600)
    assert listed("win_rate", by="win_rate") == [(1, "Ann", 0.6)]
    assert listed("mean_ms", by="mean_time") == [(1, "Ann", 300_000)]


def test_a_rate_of_zero_is_listed_last(client):
    ann, bo = guests("Ann", "Bo")
    for _ in range(5):
        solo(ann, None)
    assert "0%" in client.get("/leaderboards", follow=True).text.partition("Ann")[2]
    for seconds in (100, None, None, None, None):
        solo(bo, seconds)
    assert listed("win_rate", by="win_rate") == [(1, "Bo", 0.2), (2, "Ann", 0)]


def test_each_period_counts_its_own_days(clock):
    [ann] = guests("Ann")
    for month, day in ((2, 28), (3, 7), (3, 8), (3, 10)):  # 8 March 2027 is a Monday.
        clock.set(datetime(2027, month, day, 23, tzinfo=UTC))
        solo(ann, 100)
    wins = [board(period=each).rows[0].wins for each in ("today", "week", "month", "all")]
    assert wins == [1, 2, 3, 4]


def test_a_game_across_midnight_belongs_to_the_day_on_which_it_began(clock):
    stock_pool()
    clock.set(datetime(2027, 3, 10, 23, 59, tzinfo=UTC))
    attempt = start_solo(*guests("Ann"), BOX_KITE)
    clock.skip(300)
    finish(attempt, 300)
    assert (listed(period="today"), listed(period="week")) == ([], [(1, "Ann")])


def test_difficulty_filters_the_results():
    ann, bo = guests("Ann", "Bo")
    solo(ann, 100, difficulty="easy")
    solo(ann, 400, difficulty="hard")
    solo(bo, 300, difficulty="hard")
    solo(bo, 90)
    assert listed("best_ms", by="time") == [(1, "Bo", 90_000), (2, "Ann", 100_000)]
    assert listed("best_ms", by="time", difficulty="easy") == [(1, "Ann", 100_000)]
    assert listed(by="time", difficulty="hard") == [(1, "Bo"), (2, "Ann")]


def test_boards_of_past_periods_are_cleaned_up(clock):
    ann, bo = guests("Ann", "Bo")
    solo(ann, 100)
    clock.skip(60 * DAY)
    solo(bo, None)
    clean_up()
    assert [Total.objects.filter(player=each).count() for each in (ann, bo)] == [1, 4]
    assert Leaderboard.objects.count() == 4
