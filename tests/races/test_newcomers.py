"""Someone's first race: the practice before it, and the bots in it."""

import pytest

from games.attempts.log import entries
from games.engine.variants import VARIANTS
from games.errors import Conflict
from games.races import actions
from games.races.seating import mark_connected, race_now
from tests.support.games import described, open_room, play, stock_pool, wait

SLOW_MS_A_MOVE = 8000


def public_race(player, slug, clock):
    stock_pool(slug, for_bots=True)
    room = race_now(player, VARIANTS[slug])
    mark_connected(room.pk, [player.pk])
    wait(clock, 10, room)
    clock.set(room.race.starts_at)
    return room.race


def test_a_room_of_two_waits_for_the_one_who_practises(people, clock):
    stock_pool()
    ann, bob = people[:2]
    room = open_room(ann, bob)
    actions.set_ready(room.pk, ann.pk, True)
    actions.set_practising(room.pk, bob.pk, True)
    with pytest.raises(Conflict):
        actions.start_now(room.pk, ann.pk)
    wait(clock, 600, room, present=people)
    actions.set_practising(room.pk, bob.pk, False)
    assert described(room)["phase"] == "lobby"
    actions.set_ready(room.pk, bob.pk, True)
    assert described(room)["players"]["Bob"]["state"] == "playing"


def test_a_timer_starts_the_others_and_keeps_the_seat(people, clock):
    stock_pool()
    room = open_room(*people[:3])
    actions.set_practising(room.pk, people[2].pk, True)
    for player in people[:2]:
        actions.set_ready(room.pk, player.pk, True)
    assert described(room)["phase"] == "lobby"
    wait(clock, 115, room, present=people)
    players = described(room)["players"].values()
    assert [(each["seated"], each["state"]) for each in players] == [
        (True, state) for state in ("playing", "playing", None)
    ]


def test_a_public_rooms_timer_begins_again_after_the_practice(people, clock):
    stock_pool(for_bots=True)
    room = race_now(people[0], VARIANTS["box-kite"])
    mark_connected(room.pk, [people[0].pk])
    actions.set_practising(room.pk, people[0].pk, True)
    wait(clock, 90, room, present=people)
    actions.set_practising(room.pk, people[0].pk, False)
    wait(clock, 9, room, present=people)
    assert room.race is None
    wait(clock, 1, room, present=people)
    assert described(room)["players"]["Ann"]["state"] == "playing"


@pytest.mark.parametrize("slug", ["box-kite-sprint", "deuces-and-queens-sprint"])
def test_a_slow_newcomer_wins_and_meets_the_usual_bots_once_quick_enough(people, clock, slug):
    ann = people[0]
    race = public_race(ann, slug, clock)
    ms = SLOW_MS_A_MOVE * len(race.deal.solution)
    assert race.moment_at(ms) < race.ends_at
    for bot in race.attempts.exclude(player=ann):
        times = [at for _, at in entries(bytes(bot.log))]
        assert times[-1] / len(times) > SLOW_MS_A_MOVE
    clock.skip(ms / 1000)
    play(race.attempts.get(player=ann), ms=ms)
    assert race.attempts.get(player=ann).place == 1

    race = public_race(ann, slug, clock)
    assert race.room.minutes > VARIANTS[slug].race_minutes
    clock.skip(300)
    play(race.attempts.get(player=ann), ms=300_000)

    race = public_race(ann, slug, clock)
    strengths = race.attempts.order_by("pk").values_list("player__bot", flat=True)
    assert list(strengths) == ["", "novice", "regular", "expert"]
    assert race.room.minutes == VARIANTS[slug].race_minutes
