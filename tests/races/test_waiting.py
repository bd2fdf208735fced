"""Nobody waits for someone who is not playing, and nobody pays for the server's absence."""

import pytest

from games import clock as server_clock
from games.errors import Conflict, Forbidden
from games.races import actions
from games.races.downtime import record_uptime
from games.races.seating import join_room, mark_connected, mark_dropped
from games.races.snapshot import take_snapshot
from games.realtime.watching import attempt_to_watch
from tests.support.games import begin_race, described, open_room, play, resign, stock_pool, wait
from tests.support.refusals import raises_saying


def ending(room):
    """Why the race will end, and in how many seconds."""
    shown = described(room)
    if shown["phase"] == "results":
        return shown["race"]["ends_because"], "over"
    return shown["race"]["ends_because"], round((shown["race"]["ends_at"] - shown["now"]) / 1000)


def play_now(attempt, banked=None):
    play(attempt, banked, ms=attempt.deal.race.ms_at(server_clock.now()))


def serve(clock, seconds, room, present=()):
    """As `wait`, with the server recording that it is there."""
    for step in [5] * (seconds // 5) + [seconds % 5]:
        record_uptime()
        wait(clock, step, room, present)
    record_uptime()


def test_an_idler_holds_the_others_for_two_minutes_under_a_true_countdown(people, clock):
    room = open_room(*people[:2])
    anns, _ = begin_race(room, clock)
    wait(clock, 300, room, present=people)
    assert ending(room) == ("time_limit", 900)
    resign(anns)
    assert ending(room) == ("idle", 120)
    room.refresh_from_db()
    version = room.version
    wait(clock, 119, room, present=people)
    assert (ending(room), room.version) == (("idle", 1), version)
    wait(clock, 1, room, present=people)
    assert ending(room) == ("idle", "over")


@pytest.mark.parametrize("sign_of_life", ["a move", "an answer"])
def test_a_racer_who_moves_or_answers_gets_two_more_minutes(people, clock, sign_of_life):
    room = open_room(*people[:2])
    anns, bobs = begin_race(room, clock)
    resign(anns)
    wait(clock, 110, room, present=people)
    actions.answer_still_playing(room.pk, people[0].pk)
    assert ending(room) == ("idle", 10)
    if sign_of_life == "a move":
        play_now(bobs, 9)
    else:
        actions.answer_still_playing(room.pk, people[1].pk)
    wait(clock, 2, room, present=people)
    assert ending(room)[0] == "time_limit"
    wait(clock, 58, room, present=people)
    assert ending(room) == ("idle", 60)


@pytest.mark.parametrize(
    ("chosen", "expected"),
    [(None, ("last_call", 180)), (7, ("last_call", 420)), (0, ("time_limit", 1100))],
)
def test_the_host_chooses_the_time_after_the_first_clear(people, clock, chosen, expected):
    room = open_room(*people[:2], last_call=chosen)
    anns, bobs = begin_race(room, clock)
    wait(clock, 100, room, present=people)
    play_now(bobs, 9)
    play_now(anns)
    assert ending(room) == expected
    for _ in range(expected[1] // 20):
        actions.answer_still_playing(room.pk, people[1].pk)
        wait(clock, 20, room, present=people)
    assert ending(room) == (expected[0], 0)
    wait(clock, 2, room, present=people)
    assert ending(room) == (expected[0], "over")


def test_with_nobody_waiting_a_race_ends_three_minutes_after_the_last_racer_went(people, clock):
    room = open_room(*people[:2])
    begin_race(room, clock)
    for player in people[:2]:
        wait(clock, 10, room)
        mark_dropped(room.pk, player.pk)
    wait(clock, 179, room)
    assert ending(room) == ("gone", 1)
    wait(clock, 1, room)
    assert ending(room) == ("gone", "over")


def test_who_gave_up_may_watch_among_friends_but_not_among_strangers(people, clock):
    room = open_room(*people[:2])
    anns, bobs = begin_race(room, clock)
    resign(anns)
    snapshot = take_snapshot(room.pk)
    assert attempt_to_watch(snapshot, people[0].pk, people[1].pk)[1] == bobs
    snapshot.room.public = True
    with raises_saying(Forbidden, "strangers"):
        attempt_to_watch(snapshot, people[0].pk, people[1].pk)


def test_a_race_needs_two_racers(people):
    stock_pool()
    room = open_room(*people[:2])
    mark_dropped(room.pk, people[1].pk)
    with raises_saying(Conflict, "two racers"):
        actions.start_now(room.pk, people[0].pk)


def test_a_ready_player_who_closed_the_tab_is_not_dealt_in_but_may_enter_late(people, clock):
    stock_pool()
    room = open_room(*people[:3])
    actions.set_ready(room.pk, people[2].pk, True)
    mark_dropped(room.pk, people[2].pk)
    for player in people[:2]:
        actions.set_ready(room.pk, player.pk, True)
    assert described(room)["phase"] == "lobby"
    wait(clock, 5, room, present=people[:2])
    assert [each["state"] for each in described(room)["players"].values()][1:] == ["playing", None]

    mark_connected(room.pk, [people[2].pk])
    for _ in range(2):
        actions.enter_late(room.pk, people[2].pk)
    assert [each.started_at for each in room.race.attempts] == [room.race.starts_at] * 3
    wait(clock, 124, room, present=people)
    join_room(room, people[3])
    with raises_saying(Conflict, "too late"):
        actions.enter_late(room.pk, people[3].pk)


def test_a_stand_in_hosts_after_five_seconds_and_cannot_remove_the_host(people, clock):
    room = open_room(*people[:2])
    mark_dropped(room.pk, people[0].pk)
    wait(clock, 4, room)
    assert room.host == people[0]
    wait(clock, 1, room)
    assert room.host == people[1]
    with raises_saying(Forbidden, "stand in"):
        actions.remove_player(room.pk, people[1].pk, people[0].pk)


@pytest.mark.parametrize("first_back", ["the server", "a racer"])
def test_an_outage_is_nobodys_absence_from_a_race(people, clock, first_back):
    room = open_room(*people[:2])
    begin_race(room, clock)
    serve(clock, 10, room, present=people)
    clock.skip(190)
    if first_back == "a racer":
        mark_connected(room.pk, [people[0].pk])
    serve(clock, 175, room)
    assert ending(room) == ("gone", 5)


def test_an_outage_is_nobodys_absence_from_a_lobby(people, clock):
    stock_pool()
    room = open_room(*people[:3])
    for player in people[:2]:
        actions.set_ready(room.pk, player.pk, True)
    record_uptime()
    clock.skip(63)
    serve(clock, 55, room, present=people[:2])
    assert described(room)["phase"] == "lobby"


def test_an_outage_stops_the_countdowns_and_restarts_the_break(people, clock):
    room = open_room(*people[:2])
    anns, bobs = begin_race(room, clock)
    serve(clock, 60, room, present=people)
    play_now(anns)
    serve(clock, 20, room, present=people)
    clock.skip(300)
    serve(clock, 0, room, present=people)
    race = described(room)["race"]
    assert (ending(room), race["deadline_at"] - race["ends_at"]) == (("idle", 100), 60_000)
    resign(bobs)
    stock_pool()
    clock.skip(100)
    serve(clock, 29, room, present=people)
    assert described(room)["phase"] == "results"
    serve(clock, 2, room, present=people)
    assert described(room)["phase"] == "countdown"


def test_a_race_whose_limit_passed_in_an_outage_says_so_and_is_not_rated(people, clock):
    room = open_room(*people[:3], minutes=3)
    anns, bobs, _ = attempts = begin_race(room, clock)
    serve(clock, 60, room, present=people)
    play_now(bobs, 60)
    play_now(anns)
    clock.skip(600)
    serve(clock, 0, room)
    assert ending(room) == ("outage", "over")
    for attempt in attempts:
        attempt.refresh_from_db()
    assert [each.unranked for each in attempts] == ["", "outage", "outage"]
    assert not any(each.contested or each.beat_everyone for each in attempts)
