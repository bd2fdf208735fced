"""Hints and rescues are served by turns between players."""

import asyncio
import multiprocessing
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from games.attempts.search_processes import FOR_HINTS, FOR_SEARCHES, Thinker, Turns
from games.attempts.starting import start_solo
from games.players.operations import create_guest
from games.runtime.threads import DaemonThreads
from tests.accounts.helpers import BOX_KITE, device_of

PATIENCE_SECONDS = 60


def wait_until(condition):
    give_up_at = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < give_up_at
        time.sleep(0.005)


def test_the_turn_goes_round_the_players_whatever_order_they_asked_in():
    turns, served = Turns(), []

    def ask(player):
        with turns.taken_by(player):
            served.append(player)

    with ThreadPoolExecutor(6) as threads, turns.taken_by(1):
        for waiting, player in enumerate([1, 1, 1, 2, 2, 3], start=2):
            threads.submit(ask, player)
            wait_until(lambda count=waiting: len(turns) == count)
    assert served == [2, 3, 1, 2, 1, 1]


@pytest.fixture
def asker(transactional_db):
    """Makes a player, whose requests are answered by threads like the server's."""
    threads, loop = DaemonThreads(1), asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()

    async def answer(device, path):
        return await threads.run(device.post, path)

    def make(name):
        attempt = start_solo(create_guest(name), BOX_KITE, seed="a")
        devices = [device_of(attempt.player) for _ in range(6)]
        path = f"/api/v1/attempts/{attempt.pk}"
        return lambda kind: asyncio.run_coroutine_threadsafe(
            answer(devices.pop(), f"{path}/{kind}"), loop
        )

    yield make
    loop.call_soon_threadsafe(loop.stop)


def statuses(requests):
    return [request.result(PATIENCE_SECONDS).status_code for request in requests]


@pytest.mark.parametrize(
    ("kind", "search_processes"), [("hint", FOR_HINTS), ("rescue", FOR_SEARCHES)]
)
def test_one_player_cannot_fill_the_queue(asker, kind, search_processes):
    greedy, other = asker("Greedy"), asker("Other")
    with search_processes.turns.taken_by(-1):
        requests = [*(greedy(kind) for _ in range(6)), other(kind)]
        wait_until(
            lambda: len(search_processes.turns) - 1 + sum(each.done() for each in requests) == 7
        )
    assert statuses(requests) == [200, 200, 429, 429, 429, 429, 200]


def test_a_hint_does_not_wait_for_a_rescue(asker):
    greedy, other = asker("Greedy"), asker("Other")
    with FOR_SEARCHES.turns.taken_by(-1):
        rescue = greedy("rescue")
        wait_until(lambda: len(FOR_SEARCHES.turns) == 2)
        assert statuses([other("hint")]) == [200]
    assert statuses([rescue]) == [200]


def test_an_idle_process_ends_and_the_next_search_starts_another():
    search_processes, others = Thinker(idle_seconds=0), set(multiprocessing.active_children())
    for _ in range(2):
        assert search_processes.think(1, getattr, BOX_KITE, "slug") == "box-kite"
        wait_until(lambda: set(multiprocessing.active_children()) <= others)
