import pytest

from games.accounts.moderation import void_result
from games.attempts.assists import hint
from games.attempts.starting import start_solo
from games.reports.achievements import Meaning, meaning_of
from tests.support.games import begin_race, open_room, stock_pool
from tests.support.results import BOX_KITE, board, daily, finish, guests, race, solo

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
            "A personal best! Your best time before was 5:00.",
            "You are now 2nd of 2 for best time.",
        ],
    ]


def test_a_daily_can_be_a_personal_best_which_a_later_game_must_beat(clock):
    [ann] = guests("Ann")
    solo(ann, 300)
    clock.skip(600)
    fastest = daily(ann, 100.5)
    assert meaning_of(fastest).lines == ["A personal best! Your best time before was 5:00."]
    clock.skip(600)
    assert meaning_of(solo(ann, 200)).lines == []
    clock.skip(600)
    close = solo(ann, 100.1)
    assert meaning_of(close).lines == ["A personal best! Your best time before was 1:40.5."]


def test_until_a_deal_is_solved_the_most_cards_home_are_a_personal_best(clock):
    [ann] = guests("Ann")
    told = []
    for play, banked in [(solo, 20), (solo, 20), (daily, 31), (solo, 25), (solo, None), (solo, 90)]:
        clock.skip(600)
        told.append(meaning_of(play(ann, 100, banked)).lines)
    best = "A personal best! Your best before was 20 cards home."
    assert told == [[], [], [best], [], ["You have solved Box Kite for the first time!"], []]


def test_a_game_with_help_sets_no_best_and_the_first_without_is_told(clock):
    [ann] = guests("Ann")
    solo(ann, 100, banked=20)
    stock_pool()
    hint(helped := start_solo(ann, BOX_KITE))
    assert meaning_of(finish(helped, 100)).lines == []
    clock.skip(600)
    told = ["You have solved Box Kite with no help for the first time!"]
    assert meaning_of(solo(ann, 200)).lines == told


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
