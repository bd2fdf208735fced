import pytest

from games.attempts.models import Attempt
from games.engine.variants import VARIANTS
from games.errors import Conflict, Forbidden
from games.races import actions
from games.races.models import Race
from games.races.options import RoomOptions
from games.races.seating import join_room, mark_connected, race_now
from tests.support.games import begin_race, described, open_room, resign, stock_pool, wait
from tests.support.refusals import raises_saying


def get_ready(room, *players):
    for player in players:
        actions.set_ready(room.pk, player.pk, True)


def test_the_countdown_starts_when_everyone_is_ready(people, clock):
    stock_pool()
    room = open_room(*people[:3])
    get_ready(room, *people[:2])
    assert described(room)["phase"] == "lobby"
    get_ready(room, people[2])
    assert described(room)["phase"] == "countdown"
    clock.skip(3)
    assert described(room)["phase"] == "racing"
    assert len(set(Attempt.objects.values_list("deal", "started_at"))) == 1


def test_one_ready_person_is_not_a_race_until_a_bot_joins(people):
    stock_pool(for_bots=True)
    room = open_room(people[0])
    get_ready(room, people[0])
    assert described(room)["phase"] == "lobby"
    actions.add_bot(room.pk, people[0].pk, "regular")
    assert described(room)["phase"] == "countdown"


def test_someone_who_never_connected_neither_blocks_nor_races(people):
    stock_pool()
    room = open_room(*people[:2])
    join_room(room, people[2])
    get_ready(room, *people[:2])
    assert [each["state"] for each in described(room)["players"].values()] == [
        "playing",
        "playing",
        None,
    ]


def test_a_dropped_seat_holds_the_start_for_sixty_seconds(people, clock):
    stock_pool()
    room = open_room(*people[:3])
    get_ready(room, *people[:2])
    wait(clock, 59, room, present=people[:2])
    assert described(room)["phase"] == "lobby"
    wait(clock, 2, room, present=people[:2])
    assert described(room)["phase"] == "countdown"
    assert not described(room)["players"]["Cy"]["connected"]


def test_a_dry_pool_means_a_visible_wait(people, clock):
    room = open_room(*people[:2])
    get_ready(room, *people[:2])
    wait(clock, 1, room)
    assert (described(room)["phase"], described(room)["dealing"]) == ("lobby", True)
    stock_pool()
    wait(clock, 1, room)
    assert (described(room)["phase"], described(room)["dealing"]) == ("countdown", False)


def test_races_default_to_easy_and_say_when_the_deal_is_ungraded(people, clock):
    stock_pool(difficulty="hard")
    [easy] = stock_pool(difficulty="easy")
    first, second = open_room(*people[:2]), open_room(*people[2:])
    for room in (first, second):
        begin_race(room, clock)
    assert first.race.deal == easy
    race = described(second)["race"]
    assert (race["wanted_difficulty"], race["difficulty"]) == ("easy", None)


def test_everyone_pressing_again_twice_makes_one_rematch_on_a_new_deal(people, clock):
    room = open_room(*people)
    for attempt in begin_race(room, clock):
        resign(attempt)
    stock_pool(count=2)
    get_ready(room, *people, *people)
    first, rematch = Race.objects.order_by("number")
    assert rematch.deal != first.deal
    assert rematch.attempts.count() == 4
    assert not any(player["ready"] for player in described(room)["players"].values())


def test_who_arrives_mid_race_is_seated_for_the_next(people, clock):
    room = open_room(*people[:2])
    attempts = begin_race(room, clock)
    join_room(room, people[2])
    mark_connected(room.pk, [people[2].pk])
    assert described(room)["players"]["Cy"]["state"] is None
    for attempt in attempts:
        resign(attempt)
    assert len(begin_race(room, clock)) == 3


def test_the_hosts_options_reach_the_next_race_only(people, clock):
    room = open_room(*people[:2], minutes=5, undo=False)
    attempts = begin_race(room, clock)
    change = RoomOptions(variant="Deuces and Queens", open_boards=True)
    actions.change_options(room.pk, people[0].pk, change)
    shown = described(room)
    assert shown["race"]["ends_at"] - shown["race"]["starts_at"] == 5 * 60_000
    assert [(each.allows_undo, each.ranked) for each in attempts] == [(False, True)] * 2
    assert (shown["settings"]["variant"], shown["settings"]["minutes"]) == ("deuces-and-queens", 5)
    for attempt in attempts:
        resign(attempt)
    room.refresh_from_db()
    assert [each.unranked for each in begin_race(room, clock)] == ["open_boards"] * 2


@pytest.mark.parametrize(
    ("change", "still_ready"),
    [
        ({"variant": "klondike"}, False),
        ({"difficulty": "hard"}, False),
        ({"minutes": 3}, False),
        ({"undo": False}, False),
        ({"open_boards": True}, False),
        ({"locked": True}, True),
        ({"variant": "Box Kite", "undo": True}, True),
    ],
)
def test_being_ready_for_one_race_is_not_being_ready_for_another(people, change, still_ready):
    room = open_room(*people[:2])
    get_ready(room, *people[:2])
    actions.start_now(room.pk, people[0].pk)  # The pool is dry, so the start is still to come.
    actions.change_options(room.pk, people[0].pk, RoomOptions(**change))
    shown = described(room)
    assert [each["ready"] for each in shown["players"].values()] == [True, still_ready]
    assert shown["dealing"] == still_ready


@pytest.mark.parametrize(("chosen", "minutes"), [(None, 10), (7, 7)])
def test_only_a_default_time_limit_follows_the_game(people, chosen, minutes):
    room = open_room(people[0], minutes=chosen)
    actions.change_options(room.pk, people[0].pk, RoomOptions(variant="klondike"))
    assert described(room)["settings"]["minutes"] == minutes


def test_only_the_host_starts_and_only_once(people, clock):
    room = open_room(*people[:2])
    with raises_saying(Forbidden, "host"):
        actions.start_now(room.pk, people[1].pk)
    begin_race(room, clock)
    with pytest.raises(Conflict):
        actions.start_now(room.pk, people[0].pk)


def test_race_now_gathers_people_then_fills_up_with_bots(people, clock):
    stock_pool(for_bots=True)
    room = race_now(people[0], VARIANTS["box-kite"])
    assert race_now(people[1], VARIANTS["box-kite"]) == room
    assert race_now(people[2], VARIANTS["deuces-and-queens"]) != room
    mark_connected(room.pk, [people[0].pk, people[1].pk])
    wait(clock, 9, room)
    assert (described(room)["phase"], described(room)["host"]) == ("lobby", None)
    wait(clock, 1, room)
    racers = described(room)["players"].values()
    assert [(each["bot"], each["state"]) for each in racers] == [
        (bot, "playing") for bot in (None, None, "novice", "novice")
    ]
    assert race_now(people[3], VARIANTS["box-kite"]) != room


def test_a_public_room_that_nobody_entered_claims_no_deal(people, clock):
    [deal] = stock_pool(for_bots=True)
    room = race_now(people[0], VARIANTS["box-kite"])
    wait(clock, 11, room)
    deal.refresh_from_db()
    assert deal.pooled
    assert room.auto_start_at is None
