"""Outside a race, the clock starts when the cards are first sent."""

import asyncio
import json

import pytest
from django.db import OperationalError

from games.attempts.practice import play_on
from games.attempts.starting import race_ghosts, start_clock, start_solo
from games.challenges.operations import create_challenge, start_challenge
from games.engine.moves import format_move
from games.players.operations import create_guest
from games.realtime.held_attempt import HeldAttempt
from tests.accounts.helpers import BOX_KITE, device_of, new_solo, won_solo
from tests.realtime.live import Tab, cookie_of, live
from tests.support.games import resign, stock_pool
from tests.support.results import begin_daily

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("clock")]


def challenge(player):
    stock_pool()
    return start_challenge(player, create_challenge(player, BOX_KITE, 1))


def ghost_race(player):
    return race_ghosts(player, won_solo(player).deal)


def practice(player):
    return play_on(player, won_solo(player), 5)


def opener(attempt):
    cookie = cookie_of(attempt.player)
    return lambda hub: Tab(hub, f"/ws/attempts/{attempt.pk}", cookie)


def elapsed_ms(attempt):
    return HeldAttempt.load(attempt.pk).describe_board(0)["elapsed_ms"]


@pytest.mark.parametrize("begin", [begin_daily, challenge, new_solo, ghost_race, practice])
def test_the_first_board_starts_the_clock_and_a_later_one_does_not(begin, clock):
    attempt = begin(create_guest("Ann"))
    open_tab = opener(attempt)
    clock.skip(30)

    async def scenario(hub):
        board = await open_tab(hub).until("board")
        assert board["elapsed_ms"] == 0
        assert board["deadline_at"] == attempt.deadline.timestamp() * 1000
        clock.skip(7)
        assert (await open_tab(hub).until("board"))["elapsed_ms"] == 7000

    live(scenario)


def test_a_process_that_read_the_game_before_another_started_it_leaves_the_clock_alone(clock):
    read_early = new_solo(create_guest("Ann"))
    start_clock(read_early)
    clock.skip(7)
    start_clock(read_early)
    assert elapsed_ms(read_early) == 7000


def test_a_socket_that_gave_up_waiting_to_be_let_in_starts_no_clock():
    attempt = new_solo(create_guest("Ann"))
    open_tab = opener(attempt)

    async def scenario(hub):
        (tab := open_tab(hub)).hang_up()
        await asyncio.wait_for(tab.task, 30)

    live(scenario)
    attempt.refresh_from_db()
    assert attempt.awaits_cards


def test_no_card_is_sent_if_the_start_cannot_be_stored(monkeypatch):
    def fail(attempt):
        raise OperationalError("The connection was lost.")

    monkeypatch.setattr("games.realtime.attempt_socket.start_clock", fail)
    open_tab = opener(new_solo(create_guest("Ann")))

    async def scenario(hub):
        await (tab := open_tab(hub)).until("closed")
        assert [frame["type"] for frame in tab.heard] == ["error", "closed"]

    live(scenario)


def test_a_move_sent_ahead_of_a_practices_board_is_not_taken_for_its_lead_in():
    attempt = practice(create_guest("Ann"))
    open_tab, move = opener(attempt), format_move(BOX_KITE, attempt.deal.solution[5])

    async def scenario(hub):
        (tab := open_tab(hub)).send("move", attempt=attempt.pk, n=6, move=move)
        await tab.until("ack")

    live(scenario)
    assert HeldAttempt.load(attempt.pk).describe_board(0)["lead_in"] == 5


@pytest.mark.parametrize("route", ["hint", "rescue", "winnable", "record", "play-on"])
def test_any_other_answer_about_the_cards_starts_the_clock_too(route, clock):
    attempt = ghost_race(create_guest("Ann"))
    device, path = device_of(attempt.player), f"/api/v1/attempts/{attempt.pk}/{route}"
    clock.skip(30)
    send = device.get if route == "record" else device.post
    assert send(path, {"n": 0}, content_type="application/json").status_code == 200
    clock.skip(7)
    assert elapsed_ms(attempt) == 7000


def test_what_shows_no_card_starts_no_clock():
    attempt = start_solo(create_guest("Ann"), BOX_KITE, seed="a")
    device = device_of(attempt.player)
    assert device.get(f"/attempts/{attempt.pk}").status_code == 200
    assert device.get(f"/api/v1/attempts/{attempt.pk}/review").status_code == 409
    [exported] = json.loads(device.get("/account/data.json").getvalue())["attempts"]
    attempt.refresh_from_db()
    assert (exported["record"], attempt.awaits_cards) == (None, True)


def test_a_game_that_ended_unseen_took_no_time(clock):
    attempt = new_solo(create_guest("Ann"))
    clock.skip(30)
    resign(attempt)
    assert elapsed_ms(attempt) == 0
