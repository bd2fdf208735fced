"""What a pause, a hint, a script's pace or a staged race does to results."""

import random

import pytest

from games.attempts import assists
from games.attempts.models import Attempt, Forfeit
from games.attempts.results import rebuild_all
from games.attempts.starting import start_solo
from games.daily.days import today
from games.daily.streaks import DailyHistory
from games.leaderboards import ratings
from games.leaderboards.models import RatedAttempt
from games.leaderboards.ratings import Skill
from games.reports.daily_standings import daily_report
from games.reports.paging import PageWanted
from tests.support.games import begin_race, open_room, play, resign, stock_pool
from tests.support.results import (
    BOX_KITE,
    begin_daily,
    board,
    daily,
    finish,
    guests,
    listed,
    move_without_banking,
    race,
    solo,
)

pytestmark = pytest.mark.usefixtures("db", "clock")


def begin_solo(player):
    stock_pool()
    return start_solo(player, BOX_KITE)


def record(player):
    you = board(player).you
    return you.played, you.wins, you.race_wins


def daily_ranks():
    report = daily_report(BOX_KITE, today(), PageWanted(), DailyHistory(None))
    return [(row.rank, row.name) for row in report.rows]


def race_to(clock, results):
    """A settled race, given each player's cards on the foundations and seconds."""
    attempts = begin_race(open_room(*results), clock)
    for attempt, (banked, seconds) in zip(attempts, results.values(), strict=True):
        finish(attempt, seconds, banked)
    return list(Attempt.objects.filter(deal=attempts[0].deal).order_by("pk"))


def test_a_pause_erases_neither_a_loss_nor_a_win():
    [ann] = guests("Ann")
    assists.pause((lost := begin_solo(ann)).pk)
    resign(lost)
    assists.pause((won := begin_solo(ann)).pk)
    assists.resume(won.pk)
    finish(won, 100)
    assert record(ann) == (2, 1, 0)


@pytest.mark.parametrize("help_taken", [Forfeit.HINT, Forfeit.RESCUE])
def test_help_costs_the_win_and_the_time_but_the_game_counts(help_taken):
    [ann] = guests("Ann")
    assists.give_up_the_win((attempt := begin_solo(ann)).pk, help_taken)
    finish(attempt, 100)
    assert (record(ann), listed(by="time")) == ((1, 0, 0), [])
    assert attempt.unranked_because == f"This counts as a loss. {help_taken.label}"


@pytest.mark.parametrize("banked", [None, 103], ids=["a clear", "one card short"])
def test_a_result_at_a_scripts_pace_is_a_loss_that_displaces_nobody(clock, banked):
    script, ann, bo = guests("Script", "Ann", "Bo")
    attempts = race_to(clock, {script: (banked, 0.166), ann: (60, 200), bo: (50, 200)})
    daily(script, 0.166, banked)
    daily(ann, 200, 60)
    assert [each.place for each in attempts] == [None, 1, 2]
    assert (record(script), record(ann)) == ((2, 0, 0), (2, 0, 1))
    assert listed(by="rating") == [(1, "Ann"), (2, "Bo"), (3, "Script")]
    assert daily_ranks() == [(1, "Ann")]


def test_a_caught_clear_starts_no_last_call(clock):
    room = open_room(*guests("Script", "Ann"))
    scripted, honest = begin_race(room, clock)
    deadline = honest.deadline
    play(scripted, ms=166)
    honest.refresh_from_db()
    assert (scripted.forfeit, honest.deadline) == (Forfeit.PACE, deadline)


@pytest.mark.parametrize(("banked", "contested"), [(9, False), (39, False), (40, True)])
def test_a_race_counts_once_its_leader_has_banked_a_third(clock, banked, contested):
    ann, bo = guests("Ann", "Bo")  # Box Kite deals 8 to the foundations, which leaves 96.
    attempts = race_to(clock, {ann: (banked, 100), bo: (9, 110)})
    rebuild_all()
    assert [each.place for each in attempts] == [1, 2]
    assert (record(ann), RatedAttempt.objects.exists()) == ((1, 0, contested), contested)


def test_one_move_is_taking_part(clock):
    ann, bo = guests("Ann", "Bo")
    anns, bos = begin_race(open_room(ann, bo), clock)
    for attempt in (bos, begin_daily(bo)):
        resign(move_without_banking(attempt))
    finish(anns, 100)
    bos.refresh_from_db()
    assert (bos.place, record(ann), daily_ranks()) == (2, (1, 1, 1), [(1, "Bo")])


def test_boards_list_only_those_who_have_some_of_what_they_count(clock):
    ann, bo = guests("Ann", "Bo")
    race_to(clock, {ann: (60, 100), bo: (50, 100)})
    for _ in range(5):
        solo(bo, None)
    assert listed(by="wins") == []
    assert listed(by="race_wins") == [(1, "Ann")]


def test_sharing_a_place_gains_no_less_than_any_lower_place_would():
    def rated(places, skills):
        field = list(zip(places, skills, strict=True))
        return [skill.rating for skill in ratings._rate(field)]

    first, also_first, *others = rated([1, 1, 3, 4, 5, 6], [Skill()] * 6)
    assert first == also_first > max(others)
    rng = random.Random(1)
    for _ in range(200):
        size = rng.randint(2, 8)
        skills = [Skill(3, rng.uniform(15, 35), rng.uniform(2, 8.3)) for _ in range(size)]
        places = sorted(rng.randint(1, size) for _ in skills)
        shared = rated(places, skills)
        for racer, place in enumerate(places):
            if places.count(place) > 1:
                behind = [*places[:racer], place + 0.5, *places[racer + 1 :]]
                assert shared[racer] >= rated(behind, skills)[racer]


def test_a_rebuild_keeps_a_rating_that_was_given_by_other_rules(clock):
    race(clock, dict(zip(guests("Ann", "Bo", "Cy"), (100, 100, 110), strict=True)))
    RatedAttempt.objects.update(mu=27)
    rebuild_all()
    assert set(RatedAttempt.objects.values_list("mu", flat=True)) == {27}
