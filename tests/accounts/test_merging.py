from concurrent.futures import ThreadPoolExecutor

import pytest
from django.conf import settings
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from games.accounts import merging
from games.accounts.merging import merge_guest
from games.accounts.moderation import set_banned
from games.attempts.models import Attempt, State, Unranked
from games.attempts.results import rebuild_all
from games.daily.starting import start_daily
from games.players.models import Player
from games.players.operations import create_guest
from games.races.models import Seat
from tests.accounts.helpers import (
    BOX_KITE,
    account_named,
    all_totals,
    board,
    device_of,
    new_solo,
    sign_in,
    signed_in_id,
    won_solo,
)
from tests.support.games import begin_race, open_room, play, resign, stock_pool
from tests.support.programs import wait_until

pytestmark = pytest.mark.django_db


@pytest.fixture
def ann(clock):
    return account_named("Ann")


@pytest.fixture
def guest(clock):
    return create_guest("Ann's phone")


def merge(guest):
    assert sign_in(device_of(guest), "ann").status_code == 302
    totals = all_totals()
    rebuild_all()
    assert all_totals() == totals


def race(clock, *players, banked):
    attempts = begin_race(open_room(*players), clock)
    for attempt, cards in zip(attempts, banked, strict=True):
        play(attempt, cards)
        resign(attempt)
    return attempts


def stored(attempt, field):
    return getattr(Attempt.objects.get(pk=attempt.pk), field)


def test_signing_in_brings_a_guests_results_and_ends_the_guest(ann, guest):
    won_solo(ann), won_solo(guest)
    old_session = device_of(guest)
    merge(guest)
    assert board() == {"Ann": 2}
    assert signed_in_id(old_session) is None


def test_recovering_an_account_brings_the_guests_results_too(ann, guest):
    won_solo(guest)
    entered = {"username": "ann", "code": ann.code, "new_password": "another long one"}
    device_of(guest).post("/account/recover", entered)
    assert board() == {"Ann": 1}


def test_signing_in_to_another_account_merges_nothing(ann):
    won_solo(bob := account_named("Bob"))
    device = device_of(bob)
    sign_in(device, "ann")
    assert (signed_in_id(device), board()) == (ann.pk, {"Bob": 1})


def test_a_banned_guests_results_stay_behind(ann, guest):
    won_solo(guest)
    set_banned(guest, True)
    merge(guest)
    assert board() == {}


@pytest.mark.parametrize("guest_first", [True, False])
def test_only_the_earlier_attempt_on_a_daily_stays_ranked(ann, guest, clock, guest_first):
    stock_pool()
    first, second = (guest, ann) if guest_first else (ann, guest)
    scouting = start_daily(first, BOX_KITE)
    play(scouting, 20)
    resign(scouting)
    clock.skip(600)
    play(clear := start_daily(second, BOX_KITE))
    merge(guest)
    assert [stored(each, "unranked") for each in (scouting, clear)] == ["", Unranked.REPEAT]
    assert board() == {"Ann": 0}
    standings = device_of().get("/api/v1/daily/box-kite").json()["rows"]
    assert [(row["name"], row["best"]) for row in standings] == [("Ann", 20)]


def test_beating_oneself_wins_no_race(ann, guest, clock):
    race(clock, ann, guest, banked=[50, 20])
    assert board("race_wins")["Ann"] == 1
    merge(guest)
    assert (board("race_wins"), board("played")) == ({"Ann": 0}, {"Ann": 1})


@pytest.mark.parametrize(
    ("banked", "race_wins"),
    [
        ([40, 30, 20], (1, 0)),
        ([30, 40, 20], (1, 0)),
        ([20, 40, 30], (1, 0)),
        ([20, 30, 40], (0, 1)),
    ],
)
def test_the_better_of_two_boards_in_a_race_counts_against_the_others(
    ann, guest, clock, banked, race_wins
):
    *_, bobs = race(clock, ann, guest, create_guest("Bob"), banked=banked)
    place = stored(bobs, "place")
    merge(guest)
    assert board("race_wins") == dict(zip(["Ann", "Bob"], race_wins, strict=True))
    assert stored(bobs, "place") == place
    assert device_of(ann).get(f"/deals/{bobs.deal_id}").status_code == 200


def test_an_attempt_whose_cards_were_never_shown_is_not_the_first(ann, guest, clock):
    unseen, played = begin_race(open_room(ann, guest), clock)
    clock.skip(-1)
    resign(unseen)
    clock.skip(2)
    play(played)
    merge(guest)
    assert [stored(each, "unranked") for each in (unseen, played)] == [Unranked.UNSEEN, ""]


def test_unfinished_games_go_on_in_the_account(ann, guest, clock):
    older = new_solo(ann)
    clock.skip(60)
    newer = new_solo(guest)
    stock_pool()
    daily = start_daily(guest, BOX_KITE)
    merge(guest)
    states = [stored(each, "state") for each in (older, newer, daily)]
    assert states == [State.RESIGNED, State.PLAYING, State.PLAYING]
    assert start_daily(ann, BOX_KITE) == daily


def test_a_guest_who_signs_in_mid_race_keeps_the_seat_and_the_board(ann, guest, clock):
    room = open_room(guest, create_guest("Bob"))
    mine, bobs = begin_race(room, clock)
    play(bobs, 20)
    resign(bobs)
    merge(guest)
    room.refresh_from_db()
    assert room.host == ann
    play(mine)
    assert board("race_wins") == {"Ann": 1, "Bob": 0}


def test_two_seats_in_one_room_become_one(ann, guest):
    open_room(guest, ann)
    merge(guest)
    assert list(Seat.objects.values_list("player", "status")) == [(ann.pk, "seated")]


def test_two_boards_in_a_running_race_cannot_merge_and_nothing_is_lost(ann, guest, clock):
    begin_race(open_room(ann, guest), clock)
    device = device_of(guest)
    recovery = {"username": "ann", "code": ann.code, "new_password": "another long one"}
    for refused in (sign_in(device, "ann"), device.post("/account/recover", recovery)):
        assert (refused.status_code, "when the race is over" in refused.text) == (409, True)
    assert (signed_in_id(device), guest.attempts.get().state) == (guest.pk, State.PLAYING)
    assert device_of().post("/account/recover", recovery).status_code == 302


def test_a_guests_games_do_not_go_to_a_banned_account(ann, guest):
    won_solo(guest)
    set_banned(ann, True)
    refused = sign_in(device := device_of(guest), "ann")
    assert (refused.status_code, "is banned" in refused.text) == (403, True)
    assert (signed_in_id(device), board()) == (guest.pk, {"Ann's phone": 1})
    assert sign_in(device_of(create_guest("New")), "ann").status_code == 302


def test_a_guest_without_results_causes_no_recount(ann, guest):
    won_solo(ann), new_solo(guest)
    with CaptureQueriesContext(connection) as queries:
        merge_guest(guest, ann)
    assert [query for query in queries if "leaderboards_" in query["sql"]] == []
    assert Player.objects.get(pk=guest.pk).merged_into == ann


def test_a_new_guest_never_replaces_one_who_has_played(guest):
    won_solo(guest)
    device = device_of(guest)
    assert device.post("/api/v1/guests", {}, "application/json").status_code == 409
    assert signed_in_id(device) == guest.pk


def test_a_guests_second_try_at_a_daily_causes_no_recount(ann, guest, clock, monkeypatch):
    stock_pool()
    for player in (ann, guest):
        play(start_daily(player, BOX_KITE))
        clock.skip(600)
    monkeypatch.delattr(merging, "rebuild_players")
    merge(guest)
    assert board() == {"Ann": 1}


# On SQLite all writers take turns, so there is nothing to test there.
if settings.ON_POSTGRESQL:

    @pytest.mark.django_db(transaction=True)
    def test_a_merge_that_settles_a_race_does_not_deadlock_with_its_moves(ann, guest, clock):
        bobs, guests = begin_race(open_room(create_guest("Bob"), guest), clock)
        clock.skip(2 * 3600)

        def merge_elsewhere():
            try:
                merge_guest(guest, ann)
            finally:
                connection.close()

        def someone_waits():
            with connection.cursor() as cursor:
                cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted")
                return cursor.fetchone()

        with ThreadPoolExecutor(1) as pool, transaction.atomic():
            # As the writer of moves does: one attempt after the other, by id.
            Attempt.objects.select_for_update().get(pk=bobs.pk)
            merged = pool.submit(merge_elsewhere)
            wait_until(someone_waits, "the race's settling to wait for Bob's attempt")
            Attempt.objects.select_for_update(nowait=True).get(pk=guests.pk)
        merged.result()
        assert (stored(guests, "player"), stored(guests, "state")) == (ann, State.TIMED_OUT)
