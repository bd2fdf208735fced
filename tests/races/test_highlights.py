"""Each racer is told one thing that they did well, and it stays true."""

import pytest

from games.accounts.deletion import delete_player
from games.accounts.merging import merge_guest
from games.accounts.moderation import set_banned, void_result
from games.attempts.assists import hint
from games.attempts.models import Attempt
from games.attempts.starting import start_solo
from games.players.operations import create_guest
from games.races import actions
from games.races.highlights import highlights_of
from games.races.models import Series
from games.races.series import table_of
from games.reports.achievements import meaning_of
from games.reports.series import report_series
from tests.support.games import begin_race, described, open_room, play, resign, stock_pool
from tests.support.results import BOX_KITE, solo


def race(room, clock, *results):
    """A result is "90 s" for a solve, a number of cards home, or None for no move."""
    attempts = begin_race(room, clock)
    for attempt, result in zip(attempts, results, strict=False):
        if isinstance(result, str):
            play(attempt, ms=1000 * int(result.split()[0]))
        else:
            if result:
                play(attempt, result, ms=60_000)
            resign(attempt)
    return attempts


def said(room):
    players = described(room)["players"].items()
    return {name: each["highlight"] and tuple(each["highlight"].values()) for name, each in players}


def test_a_round_has_something_for_everyone_who_played(people, clock):
    room = open_room(*people, rounds=7)
    race(room, clock, "100 s", 90, 20, None)
    assert said(room) == {
        "Ann": ("first_solve", {"time_ms": 100_000}),
        "Bob": ("nearly", {"count": 14}),
        "Cy": ("cards_home", {"count": 20}),
        "Di": None,
    }
    race(room, clock, "90 s", "200 s", 26, 9)
    assert said(room) == {
        "Ann": ("best_time", {"time_ms": 90_000}),
        "Bob": ("first_solve", {"time_ms": 200_000}),
        "Cy": ("most_cards", {"count": 26}),
        "Di": ("cards_home", {"count": 9}),
    }
    race(room, clock, "205 s", "200 s", 26, 9)
    assert said(room)["Ann"] == ("close_finish", {"time_ms": 205_000, "gap_ms": 5000})
    assert said(room)["Bob"] == ("solved", {"time_ms": 200_000})
    assert said(room)["Cy"] == ("cards_home", {"count": 26})
    race(room, clock, 20, 20, 15, 9)
    race(room, clock, 20, 20, 21, 9)
    assert said(room)["Cy"] == ("improved", {"count": 21, "gain": 6})
    begin_race(room, clock)
    assert not any(said(room).values())


def test_a_move_that_banks_nothing_earns_a_point_and_no_claim_to_the_cards_dealt_home(
    people, clock
):
    room = open_room(*people[:2])
    anns, bobs = begin_race(room, clock)
    Attempt.objects.filter(pk=anns.pk).update(move_count=1)
    resign(anns), resign(bobs)
    assert said(room)["Ann"] == ("took_part", {})


def test_the_podium_tells_of_the_whole_series_in_the_room_and_on_its_page(client, people, clock):
    room = open_room(*people)
    race(room, clock, "100 s", 90, "150 s", 40)
    race(room, clock, 20, 30, 10, 25)
    race(room, clock, "110 s", 10, 12, 11)
    assert said(room) == {
        "Ann": ("rounds_won", {"count": 2, "round": 1}),
        "Bob": ("rounds_won", {"count": 1, "round": 2}),
        "Cy": ("first_solve", {"time_ms": 150_000, "round": 1}),
        "Di": ("cards_home", {"count": 40, "round": 1}),
    }
    shown = described(room)
    in_room = {each["id"]: each["highlight"] for each in shown["players"].values()}
    series = shown["series"]["id"]
    begin_race(room, clock)
    assert report_series(series).highlights == in_room
    assert described(room)["series"]["previous"] == series
    assert f'href="/series/{series}"' in client.get(f"/deals/{shown['race']['deal']}").text


def test_a_solve_from_a_head_start_is_no_best_time(people, clock):
    room = open_room(*people[:2], rounds=5)
    codes = []
    for tenths, time in [(5, "100 s"), (0, "250 s"), (5, "60 s"), (0, "200 s")]:
        actions.fix_head_start(room.pk, people[0].pk, people[0].pk, tenths)
        race(room, clock, time, 20)
        codes.append(said(room)["Ann"][0])
    assert codes == ["first_solve", "first_unaided", "solved", "best_time"]


def test_a_room_calls_a_best_what_the_profile_does(people, clock):
    ann, bob = people[:2]
    stock_pool()
    hint(helped := start_solo(ann, BOX_KITE))
    play(helped, ms=50_000)
    solo(ann, 200), solo(bob, 100, banked=30)
    room = open_room(ann, bob, rounds=5)
    race(room, clock, "100 s", 25)
    assert [code for code, _ in said(room).values()] == ["best_time", "cards_home"]
    actions.fix_head_start(room.pk, ann.pk, bob.pk, 2)
    race(room, clock, 20, 60)
    assert said(room)["Bob"][0] == "cards_added"
    actions.fix_head_start(room.pk, ann.pk, bob.pk, 0)
    race(room, clock, 20, 31)
    assert said(room)["Bob"] == ("most_cards", {"count": 31})


def test_a_head_starts_cards_are_not_called_the_players_own_and_a_first_win_is_told(people, clock):
    room = open_room(*people[:2], rounds=2)
    actions.fix_head_start(room.pk, people[0].pk, people[1].pk, 2)
    race(room, clock, 70, 60)
    assert said(room) == {
        "Ann": ("cards_home", {"count": 70}),
        "Bob": ("cards_added", {"count": 60}),
    }
    race(room, clock, 20, "100 s")
    assert said(room)["Bob"] == ("won_with_first_solve", {"round": 2})


def test_games_played_elsewhere_count_also_when_a_merge_brings_them(people, clock):
    solo(people[1], 50), solo(people[2], 50)
    room = open_room(*people[:2])
    race(room, clock, "100 s", "200 s")
    assert [code for code, _ in said(room).values()] == ["first_solve", "solved"]
    merge_guest(people[2], people[0])
    assert said(room)["Ann"][0] == "solved"


@pytest.mark.parametrize(
    ("remove", "bobs"),
    [
        (lambda ann, won: void_result(won.pk), "rounds_won"),
        (lambda ann, won: set_banned(ann, True), "rounds_won"),
        (lambda ann, won: delete_player(ann), "cards_home"),
    ],
    ids=["void", "ban", "deletion"],
)
def test_a_round_is_won_by_the_best_result_that_stands(people, clock, remove, bobs):
    room = open_room(*people[:3], rounds=2)
    won, *_ = race(room, clock, "100 s", 40, 20)
    race(room, clock, None, 10, 20)
    remove(people[0], won)
    highlights = highlights_of(table_of(room.race.series))
    assert highlights[people[1].pk]["code"] == bobs
    assert (people[0].pk in highlights) == (bobs == "cards_home")


def test_nobody_is_told_that_they_won_a_round_that_a_bot_won(people, clock):
    room = open_room(*people[:2], rounds=2)
    actions.add_bot(room.pk, people[0].pk, "expert")
    first, *_ = race(room, clock, 45, 20)
    race(room, clock, 45, 20)
    first.refresh_from_db()
    assert (first.place, first.beat_everyone) == (2, True)
    assert [code for code, _ in said(room).values()] == ["cards_home", "cards_home", "rounds_won"]
    assert "bots are left out" in meaning_of(first).lines[0]


def test_fifty_racers_cost_one_query(db, clock, django_assert_num_queries):
    room = open_room(*(create_guest(f"Racer {number}") for number in range(50)), rounds=1)
    race(room, clock, *[9] * 50)
    table = table_of(Series.objects.get())
    with django_assert_num_queries(1):
        assert len(highlights_of(table)) == 50
