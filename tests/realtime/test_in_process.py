import asyncio

import pytest
from django.db import OperationalError

from games.accounts.moderation import set_banned
from games.accounts.renaming import rename
from games.attempts.log import moves_in, pack_entry
from games.attempts.storage import Append, read_log, store_appends
from games.engine.moves import RESTART, format_move
from games.players.operations import create_guest
from games.races.snapshot import take_snapshot
from games.realtime import live_room
from games.realtime.database import in_database
from tests.accounts.helpers import new_solo
from tests.realtime.live import Tab, cookie_of, live
from tests.support.games import begin_race, open_room

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def solo():
    attempt = new_solo(create_guest("Ann"))
    cookie = cookie_of(attempt.player)
    attempt.open = lambda hub: Tab(hub, f"/ws/attempts/{attempt.pk}", cookie)
    return attempt


@pytest.fixture
def race(clock):
    players = [create_guest(name) for name in ("Ann", "Bo")]
    room = open_room(*players, open_boards=True)
    room.attempts = begin_race(room, clock)
    cookies = [cookie_of(player) for player in (*players, create_guest("Watcher"))]
    room.open = lambda hub, who: Tab(hub, f"/ws/rooms/{room.code}", cookies[who])
    return room


def restarts(attempt, count, after=0):
    return Append(attempt.pk, after, pack_entry(RESTART, 0) * count, 8, 8, 0)


def as_outcome(store):
    return lambda append: asyncio.create_task(store(append))


@pytest.mark.parametrize("hangs_up", [False, True])
def test_a_move_that_arrives_during_a_failing_commit_is_stored_after_it(solo, hangs_up):
    async def scenario(hub):
        store, tab, commit = hub.writer.store, solo.open(hub), asyncio.Future()
        await tab.until("board")
        hub.writer.store = lambda append: commit
        for n in (1, 2):
            tab.send("move", attempt=solo.pk, n=n, move=format_move(solo.variant, line[n - 1]))
        tab.send("ping")
        await tab.until("pong")
        if hangs_up:
            tab.hang_up()
        hub.writer.store = store
        commit.set_exception(OperationalError("The connection was lost."))
        if hangs_up:
            await tab.task
        else:
            assert [(await tab.until("ack"))["n"] for _ in line] == [1, 2]

    line = solo.deal.solution[:2]
    live(scenario)
    assert moves_in(read_log(solo)) == line


def test_a_commit_whose_answer_is_lost_is_acknowledged_and_stored_once(solo):
    async def scenario(hub):
        store = hub.writer.store

        async def store_and_fail(append):
            hub.writer.store = store
            await store(append)
            raise OperationalError("The connection was lost.")

        hub.writer.store, tab = as_outcome(store_and_fail), solo.open(hub)
        await tab.until("board")
        tab.send("move", attempt=solo.pk, n=1, move="restart")
        assert (await tab.until("ack"))["n"] == 1

    live(scenario)
    assert len(read_log(solo)) == 6


def test_a_move_overtaken_between_judging_and_storing_is_rejected(solo):
    async def scenario(hub):
        store = hub.writer.store

        async def store_second(append):
            await store(Append(solo.pk, 0, pack_entry(first_move, 0), 8, 8, 0))
            return await store(append)

        hub.writer.store, tab = as_outcome(store_second), solo.open(hub)
        await tab.until("board")
        tab.send("move", attempt=solo.pk, n=1, move="restart")
        assert "Stale" in (await tab.until("reject"))["reason"]
        assert "ack" not in [frame["type"] for frame in tab.heard]

    first_move = solo.deal.solution[0]
    live(scenario)


def test_a_drain_waits_for_the_move_that_is_being_stored(solo):
    async def scenario(hub):
        store, tab = hub.writer.store, solo.open(hub)

        async def drain_and_store(append):
            hub.sockets.drain()
            return await store(append)

        hub.writer.store = as_outcome(drain_and_store)
        await tab.until("board")
        tab.send("move", attempt=solo.pk, n=1, move="restart")
        assert (await tab.until("closed"))["code"] == 4503
        assert [frame["type"] for frame in tab.heard] == ["board", "ack", "error", "closed"]

    live(scenario)


def test_a_solo_game_goes_on_when_the_clock_is_set_back(clock, solo):
    async def scenario(hub):
        tab = solo.open(hub)
        assert (await tab.until("board"))["elapsed_ms"] == 0
        tab.send("move", attempt=solo.pk, n=1, move="restart")
        assert (await tab.until("ack"))["n"] == 1

    clock.skip(-3600)
    live(scenario)


@pytest.mark.parametrize("named", [0, 1], ids=["illegal moves", "another attempt"])
def test_bad_moves_on_the_longest_game_earn_few_boards_and_a_reconnect_no_more(
    settings, solo, named
):
    async def scenario(hub):
        tab = solo.open(hub)
        for _ in range(900):
            tab.send("move", attempt=solo.pk + named, n=1, move="undo")
        async with asyncio.timeout(30):
            while not hub.player_work.debt_seconds(solo.player_id):
                await asyncio.sleep(0.01)
        tab.hang_up()
        await tab.task
        assert 1 <= len(boards) <= 12
        hub.player_work.spend(solo.player_id, 5000)
        assert (await solo.open(hub).until("closed"))["code"] == 4429

    settings.RATE_LIMITS, boards = True, []
    store_appends([restarts(solo, 10_000)])
    with pytest.MonkeyPatch.context() as patch:
        target = "games.realtime.held_attempt.HeldAttempt.describe_board"
        patch.setattr(target, lambda *_: boards.append(1) or {"type": "board"})
        live(scenario)


def test_a_frame_that_is_too_large_closes_the_socket(solo):
    async def scenario(hub):
        tab = solo.open(hub)
        tab.send("ping", padding="x" * 5000)
        assert (await tab.until("closed"))["code"] == 4413

    live(scenario)


def test_a_member_who_does_not_read_holds_up_nobody(race):
    async def scenario(hub):
        ann, bo = race.open(hub, 0), race.open(hub, 1)
        await asyncio.gather(ann.until("board"), bo.until("board"))
        bo.reading.clear()
        ann.send("react", emoji="👋")
        await ann.until("reaction")
        hub.report_progress(race.pk, race.attempts[1].pk, 9, 12)
        hub.report_progress(race.pk, race.attempts[1].pk, 8, 11)  # Overtaken on its way here.
        bo_id = str(race.attempts[1].player_id)
        while (await ann.until("progress"))["banked"][bo_id] != 12:
            pass
        bo.reading.set()

    live(scenario)


def test_a_room_whose_reload_failed_is_shown_once_the_database_answers(race, monkeypatch):
    async def scenario(hub):
        def fail(room_id):
            monkeypatch.setattr(live_room, "take_snapshot", take_snapshot)
            raise OperationalError("The connection was lost.")

        tab = race.open(hub, 0)
        await tab.until("board")
        monkeypatch.setattr(live_room, "take_snapshot", fail)
        await in_database(rename, bo, "Bob")
        while "Bob" not in [each["name"] for each in (await tab.until("room"))["players"]]:
            pass

    bo = race.attempts[1].player
    live(scenario)


def test_a_socket_that_the_server_gives_up_on_stops_working(solo):
    async def scenario(hub):
        tab, began, ended = solo.open(hub), asyncio.Event(), asyncio.Event()
        await tab.until("board")

        async def hang():
            began.set()
            try:
                await asyncio.Future()
            finally:
                ended.set()

        [socket] = hub.sockets._sockets
        socket.enqueue(hang)
        await began.wait()
        tab.task.cancel()
        await asyncio.wait_for(ended.wait(), 30)

    live(scenario)


def test_watchers_follow_a_board_move_by_move(race):
    async def scenario(hub):
        watchers = [race.open(hub, 2), race.open(hub, 1)]
        for tab in watchers:
            tab.send("watch", player=racer.player_id)
            assert (await tab.until("watched"))["n"] == 3
        await hub.writer.store(restarts(racer, 2, after=3))
        assert [(await tab.until("watched"))["n"] for tab in watchers] == [5, 5]

    racer = race.attempts[0]
    store_appends([restarts(racer, 3)])
    live(scenario)


def test_a_racer_who_is_banned_is_told_so(race):
    async def scenario(hub):
        tab = race.open(hub, 1)
        await tab.until("board")
        await in_database(set_banned, bo, True)
        assert "banned" in (await tab.until("error"))["reason"]
        assert (await tab.until("closed"))["code"] == 4401

    bo = race.attempts[1].player
    live(scenario)
