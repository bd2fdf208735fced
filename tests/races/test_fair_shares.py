"""One visitor cannot spoil a room, the pool or a code for the others."""

import pytest

from games.deals.pool import claim_daily_deal, claim_deal
from games.engine.variants import VARIANTS
from games.errors import Conflict, NotFound, TooMany
from games.players.operations import create_guest
from games.races import actions
from games.races.models import Room
from games.races.options import RoomOptions
from games.races.seating import find_room, join_room, leave_room, race_now
from tests.support.games import described, open_room, stock_pool, wait
from tests.support.refusals import raises_saying

ADDRESS = "127.0.0.1"
BOX_KITE = VARIANTS["box-kite"]


def test_rooms_get_deals_in_the_order_in_which_they_asked(people, clock):
    first, second, third = rooms = [open_room(*people[:2]) for _ in range(3)]
    for room in (second, first):
        actions.start_now(room.pk, people[0].pk)
        clock.skip(1)
    stock_pool()
    actions.start_now(third.pk, people[0].pk)
    wait(clock, 1, first)
    assert [described(room)["dealing"] for room in rooms] == [True, False, True]


def test_draining_the_pool_leaves_the_daily_its_easy_deal(db):
    stock_pool(count=2)
    [kept] = stock_pool(difficulty="easy", kept_for_daily=True)
    assert [bool(claim_deal(BOX_KITE, "easy")) for _ in range(3)] == [True, True, False]
    stock_pool()
    assert claim_daily_deal(BOX_KITE) == kept


@pytest.mark.parametrize("signed_in", [False, True])
def test_wrong_codes_shut_out_neither_a_seated_racer_nor_another_player(people, signed_in):
    room, guesser = open_room(people[0]), people[1] if signed_in else None
    for _ in range(60):
        with pytest.raises(NotFound):
            find_room("BBBBBB", ADDRESS, guesser)
    with pytest.raises(TooMany):
        find_room(room.code, ADDRESS, guesser)
    assert find_room(room.code, ADDRESS, people[0]) == find_room(room.code, ADDRESS, people[2])


def test_many_identities_do_not_make_guessing_unlimited_or_lock_out_a_seat(people):
    room = open_room(people[0])
    for guesser in [create_guest(None) for _ in range(5)] * 60:
        with pytest.raises(NotFound):
            find_room("BBBBBB", ADDRESS, guesser)
    with pytest.raises(TooMany):
        find_room(room.code, ADDRESS, people[1])
    assert find_room(room.code, ADDRESS, people[0]) == room


def test_what_changes_nothing_is_shown_to_nobody(people):
    room = open_room(*people[:2])
    leave_room(room.pk, people[1].pk)
    version = Room.objects.get().version
    for player in people[1:3]:
        leave_room(room.pk, player.pk)
        actions.answer_still_playing(room.pk, player.pk)
    actions.set_ready(room.pk, people[0].pk, False)
    actions.change_options(room.pk, people[0].pk, RoomOptions(undo=True, rounds=3))
    assert Room.objects.get().version == version


def test_a_public_room_seats_eight_by_either_door(people):
    room = race_now(people[0], BOX_KITE)
    for _ in range(7):
        join_room(room, create_guest(None))
    with raises_saying(Conflict, "8 racers"):
        join_room(room, people[1])
    assert race_now(people[1], BOX_KITE) != room
