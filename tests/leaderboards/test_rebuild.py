import random
import threading
from concurrent.futures import ThreadPoolExecutor
from io import StringIO

import pytest
from django.core.management import call_command
from django.db import connection, transaction

from games.attempts.models import Attempt, Standing, Unranked
from games.attempts.results import absorb_results, rebuild_all, rebuild_players
from games.attempts.starting import start_solo
from games.leaderboards.models import Leaderboard, RatedAttempt, Total
from games.players.models import Player
from tests.support.games import begin_race, open_room, stock_pool
from tests.support.results import (
    BOX_KITE,
    board,
    daily,
    everything_derived,
    finish,
    guests,
    listed,
    race,
    solo,
)


@pytest.fixture
def season(db, clock):
    """Five players after a few days of every kind of game."""
    rng, players = random.Random(1), guests("Ann", "Bo", "Cy", "Di", "Eve")
    for _ in range(3):
        clock.skip(3 * 24 * 3600)
        for player in rng.sample(players, 3):
            daily(player, rng.choice([100, 200]), rng.choice([None, 30]))
        solo(rng.choice(players), 150, difficulty=rng.choice(["easy", "hard"]))
        race(clock, {player: rng.choice([100, 110, 120]) for player in rng.sample(players, 4)})
    return players


def wipe(*models):
    for model in models:
        model.objects.all().delete()


def ratings():
    return {name: rating for _, name, rating in listed("rating", by="rating")}


def assert_a_rebuild_agrees():
    live = everything_derived()
    wipe(Total, Leaderboard)
    Standing.objects.filter(player__is_active=True).delete()
    RatedAttempt.objects.update(mu=0, sigma=1, number=7)
    rebuild_all()
    assert everything_derived() == live


def test_the_command_rebuilds_everything_from_the_attempts_alone(season):
    live = everything_derived()
    assert len(live["ratings"]) == 12
    wipe(Total, Standing, RatedAttempt, Leaderboard)
    call_command("rebuild_totals", stdout=StringIO())
    assert everything_derived() == live


def test_a_rebuild_repairs_damage(season):
    live = everything_derived()
    Total.objects.filter(player=season[0]).update(wins=99, by_wins=-5)
    Total.objects.filter(player=season[1]).delete()
    Standing.objects.update(best=1)
    rebuild_all()
    assert everything_derived() == live


def test_a_void_takes_away_that_result_and_no_one_elses(season, clock):
    ann, bo, *_ = season
    before, wins = ratings(), board(ann).you.wins
    won, _ = race(clock, {ann: 60, bo: 70})
    after = ratings()
    Attempt.objects.filter(pk=won.pk).update(unranked=Unranked.VOID)
    rebuild_players([ann.pk])
    assert board(ann).you.wins == wins
    assert listed("best_ms", by="time")[0] == (1, "Bo", 70_000)
    assert ratings() == after | {"Ann": before["Ann"]} != after
    race(clock, {ann: 100, bo: 110})
    assert_a_rebuild_agrees()


def test_a_ban_takes_a_player_off_every_board_until_it_is_lifted(season):
    ann, before, others = season[0], everything_derived(), ratings()
    Player.objects.filter(pk=ann.pk).update(banned=True)
    rebuild_players([ann.pk])
    del others["Ann"]
    assert (board().count, ratings()) == (4, others)
    assert not Standing.objects.filter(player=ann).exists()
    assert_a_rebuild_agrees()
    Player.objects.filter(pk=ann.pk).update(banned=False)
    rebuild_players([ann.pk])
    assert everything_derived() == before


def test_a_deleted_player_leaves_the_boards(season):
    Player.objects.filter(pk=season[0].pk).update(is_active=False)
    rebuild_players([season[0].pk])
    assert board().count == 4
    assert_a_rebuild_agrees()


def test_a_merge_gives_the_account_the_guests_results(season, clock):
    ann, guest, cy, *_ = season
    played = board(ann).you.played + board(guest).you.played
    shared = guest.attempts.filter(deal__in=ann.attempts.values("deal"))
    repeats = shared.update(unranked=Unranked.REPEAT)
    guest.attempts.update(player=ann)
    guest.delete()
    rebuild_players([ann.pk])
    assert repeats > 0
    assert (board().count, board(ann).you.played) == (4, played - repeats)
    race(clock, {ann: 100, cy: 110})
    assert_a_rebuild_agrees()


def test_absorbing_a_guest_gives_what_a_rebuild_would(season, clock):
    (ann, bo, *_), [guest] = season, guests("Guest")
    clock.skip(24 * 3600)
    daily(guest, 100)
    solo(guest, 60, difficulty="hard")
    for player in (guest, ann, guest, ann):
        race(clock, {player: 100, bo: 110})
    played, moved = board(ann).you.played, list(guest.attempts.values_list("pk", flat=True))
    with transaction.atomic():
        guest.attempts.update(player=ann)
        Standing.objects.filter(player=guest).update(player=ann)
        absorb_results(guest.pk, ann.pk, moved)
    assert (board(ann).you.played, board(guest).you) == (played + 4, None)
    assert_a_rebuild_agrees()


def test_a_race_that_settles_after_a_ban_leaves_that_player_off(db, clock):
    ann, bo = guests("Ann", "Bo")
    first, second = begin_race(open_room(ann, bo), clock)
    finish(first, 100)
    Player.objects.filter(pk=ann.pk).update(banned=True)
    finish(second, 110)
    assert listed() == [(1, "Bo")]
    assert_a_rebuild_agrees()


def test_results_stored_at_once_on_many_connections_are_all_counted(transactional_db, clock):
    players = guests("Ann", "Bo", "Cy", "Di")
    stock_pool(count=4)
    games = [[start_solo(player, BOX_KITE)] for player in players]
    games += [begin_race(open_room(*players[::way]), clock) for way in (1, -1, 1)]
    together = threading.Barrier(len(games) + 1)

    def run(attempts):
        together.wait(60)
        for attempt in attempts:
            finish(attempt, 100 + attempt.pk % 50)
        if not attempts:
            with transaction.atomic():
                rebuild_players([player.pk for player in players])
        connection.close()

    with ThreadPoolExecutor(len(games) + 1) as pool:
        list(pool.map(run, [*games, []]))
    assert [(row.played, row.wins) for row in board().rows] == [(4, 4)] * 4
    assert_a_rebuild_agrees()
