"""Nobody who is ready waits over two minutes for anyone, and no timer costs an idler anything."""

import pytest

from games.attempts.models import Attempt
from games.leaderboards.models import Total
from games.races import actions
from games.races.models import Race
from games.races.options import RoomOptions
from games.races.seating import join_room, leave_room, mark_connected, mark_dropped
from tests.races.test_series import play_round
from tests.races.test_waiting import ending, play_now, serve
from tests.support.games import begin_race, described, open_room, resign, stock_pool, wait


def seconds_to_start(room):
    shown = described(room)
    return shown["auto_start_at"] and round((shown["auto_start_at"] - shown["now"]) / 1000)


def dealt_in(room):
    return [name for name, each in described(room)["players"].items() if each["state"] == "playing"]


@pytest.mark.parametrize("ready", [[1, 2, 3], [1], [0]], ids=["all but host", "a guest", "host"])
@pytest.mark.parametrize("when", ["first lobby", "after a series", "held timer"])
def test_who_is_ready_is_racing_within_two_minutes(people, clock, when, ready):
    room = open_room(*people, rounds=1 if when == "after a series" else 3)
    if when != "first lobby":
        play_round(room, clock, 10, 20, 30, 40)
    if when == "held timer":
        actions.hold_next_round(room.pk, people[0].pk, True)
    stock_pool()
    wait(clock, 600, room, present=people)
    assert seconds_to_start(room) is None
    for index in ready:
        actions.set_ready(room.pk, people[index].pk, True)
    assert (seconds_to_start(room), described(room)["may_hold"]) == (115, False)
    wait(clock, 114, room, present=people)
    assert dealt_in(room) == []
    wait(clock, 1, room, present=people)
    wait(clock, 3, room, present=people)
    assert (described(room)["phase"], len(dealt_in(room))) == ("racing", 4)


@pytest.mark.parametrize("tactic", ["settings", "timer"])
def test_a_host_cannot_put_the_start_off(people, clock, tactic):
    room = open_room(*people[:2])
    play_round(room, clock, 20, 30)
    stock_pool()
    actions.set_ready(room.pk, people[1].pk, True)
    for step in range(5):
        assert dealt_in(room) == []
        if tactic == "settings":
            actions.change_options(room.pk, people[0].pk, RoomOptions(minutes=step + 1))
        else:
            actions.hold_next_round(room.pk, people[0].pk, True)
            actions.hold_next_round(room.pk, people[0].pk, False)
        wait(clock, 23, room, present=people)
    assert dealt_in(room) == ["Ann", "Bob"]


def test_the_wait_begins_when_there_is_someone_to_wait_for(people, clock):
    room = open_room(people[0])
    actions.set_ready(room.pk, people[0].pk, True)
    wait(clock, 600, room, present=people)
    assert seconds_to_start(room) is None
    join_room(room, people[1])
    mark_connected(room.pk, [people[1].pk])
    wait(clock, 50, room, present=people)
    mark_dropped(room.pk, people[1].pk)
    wait(clock, 5, room, present=people[:1])
    mark_connected(room.pk, [people[1].pk])
    assert seconds_to_start(room) == 60


@pytest.mark.parametrize("how", ["not ready", "leaves", "closes the page"])
def test_the_timer_stops_when_nobody_waits_any_more(people, clock, how):
    [deal] = stock_pool()
    room = open_room(*people[:3])
    actions.set_ready(room.pk, people[2].pk, True)
    actions.change_options(room.pk, people[0].pk, RoomOptions(minutes=4))
    if how == "not ready":
        actions.set_ready(room.pk, people[2].pk, False)
    else:
        (leave_room if how == "leaves" else mark_dropped)(room.pk, people[2].pk)
    wait(clock, 200, room, present=people[:2])
    deal.refresh_from_db()
    assert (seconds_to_start(room), deal.pooled) == (None, True)


def test_an_outage_leaves_time_to_come_back_before_the_start(people, clock):
    stock_pool()
    room = open_room(*people[:2])
    actions.set_ready(room.pk, people[1].pk, True)
    serve(clock, 100, room, present=people)
    clock.skip(300)
    serve(clock, 5, room, present=people)
    assert seconds_to_start(room) == 55


@pytest.mark.parametrize(("gives_up", "unranked"), [(False, "idle"), (True, "")])
def test_a_timer_costs_an_idler_nothing(people, clock, gives_up, unranked):
    stock_pool()
    room = open_room(*people[:2])
    actions.set_ready(room.pk, people[1].pk, True)
    wait(clock, 115, room, present=people)
    wait(clock, 100, room, present=people)
    anns, bobs = room.race.attempts.order_by("pk")
    if gives_up:
        resign(anns)
    play_now(bobs)
    wait(clock, 120, room, present=people)
    anns.refresh_from_db()
    assert (described(room)["phase"], anns.unranked) == ("results", unranked)
    assert Total.objects.filter(player=people[0]).exists() == gives_up


def test_a_room_that_is_left_open_uses_one_deal_and_gives_no_loss(people, clock):
    stock_pool(count=3)
    room = open_room(*people[:2])
    actions.set_ready(room.pk, people[1].pk, True)
    for _ in range(12):
        wait(clock, 600, room, present=people)
    assert (Race.objects.count(), Attempt.objects.ranked().count()) == (1, 0)


@pytest.mark.parametrize("seated", [2, 3])
@pytest.mark.parametrize("comes_back", [True, False])
def test_the_break_waits_a_minute_for_someone_who_has_just_dropped(
    people, clock, seated, comes_back
):
    room = open_room(*people[:seated])
    play_round(room, clock, *[20] * seated)
    stock_pool()
    others = [people[0], people[2]]
    wait(clock, 26, room, present=people)
    mark_dropped(room.pk, people[1].pk)
    for seconds in (4, 55):
        wait(clock, seconds, room, present=others)
        assert dealt_in(room) == []
    if comes_back:
        mark_connected(room.pk, [people[1].pk])
        assert len(dealt_in(room)) == seated
    else:
        wait(clock, 2, room, present=others)
        assert (dealt_in(room), seconds_to_start(room)) == (["Ann", "Cy"] * (seated - 2), None)


def test_a_racer_who_thinks_gets_two_minutes_from_when_someone_comes_back_to_wait(people, clock):
    room = open_room(*people[:2])
    anns, _ = begin_race(room, clock)
    resign(anns)
    mark_dropped(room.pk, people[0].pk)
    for _ in range(13):
        wait(clock, 10, room, present=people[1:])
    mark_connected(room.pk, [people[0].pk])
    assert ending(room) == ("idle", 120)
