import pytest

from games.accounts.moderation import void_result
from games.reports.achievements import Meaning, meaning_of
from tests.support.games import begin_race, open_room
from tests.support.results import board, daily, finish, guests, race, solo

pytestmark = pytest.mark.usefixtures("db", "clock")


def test_a_first_win_and_a_best_time_are_told_and_stay_true_later(clock):
    ann, bo = guests("Ann", "Bo")
    solo(bo, 100)
    games = []
    for seconds in (None, 300, 400, 239):
        clock.skip(600)
        games.append(solo(ann, seconds))
    assert [meaning_of(game).lines for game in games] == [
        [],
        ["You have solved Box Kite for the first time!", "You are now 1st of 2 for deals solved."],
        ["You are now 1st of 2 for deals solved."],
        [
            "That is your best time, by 1 minute and 1 second!",
            "You are now 2nd of 2 for best time.",
        ],
    ]


def test_a_dailys_time_is_no_personal_best(clock):
    [ann] = guests("Ann")
    solo(ann, 300)
    clock.skip(600)
    assert meaning_of(daily(ann, 100)).lines == []


def test_a_race_gives_the_change_in_rating(clock):
    ann, bo = guests("Ann", "Bo")
    first, _ = race(clock, {ann: 100, bo: 110})
    before = board(ann).you.rating
    second, _ = race(clock, {ann: 120, bo: 110})
    after = board(ann).you.rating
    assert meaning_of(first).lines[1:3] == [
        "You have won your first Box Kite race!",
        f"Your rating went up by {before - 1200}, to {before}.",
    ]
    assert meaning_of(second).lines[0] == f"Your rating went down by {before - after}, to {after}."


def test_a_result_means_nothing_before_it_is_final_or_once_it_is_voided(clock):
    ann, bo = guests("Ann", "Bo")
    anns, _ = begin_race(open_room(ann, bo), clock)
    void_result((voided := solo(bo, 100)).pk)
    assert meaning_of(finish(anns, 100)) == meaning_of(voided) == Meaning()
