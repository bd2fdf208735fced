"""Faults during live races. `LiveRace.finish` checks every move and the results."""

import signal

import httpx
import pytest

from tests.support.clients import start_race
from tests.support.cluster import frozen, stopped
from tests.support.programs import wait_until
from tests.support.racers import check_totals_equal_a_rebuild


def test_racers_of_a_killed_process_play_on_at_the_other(cluster, race):
    with stopped(cluster.processes[1], signal.SIGKILL):
        race.plays_on()
        race.finish()


def test_a_terminated_process_sends_its_racers_elsewhere_and_exits_cleanly(cluster, race):
    leaving = cluster.processes[1]
    with stopped(leaving, signal.SIGTERM):
        assert leaving.process.returncode == 0
        race.plays_on()
        assert [racer.closing_codes for racer in race.racers] == [[], [4503]]
        race.finish()


def test_a_race_is_played_and_settled_without_redis(cluster, race):
    with stopped(cluster.redis, signal.SIGKILL):
        race.plays_on()
        assert cluster.processes[1].guest().id
        race.finish()


def test_news_crosses_again_after_redis_hangs_and_restarts(cluster, race):
    with frozen(cluster.redis):
        race.plays_on()
    with stopped(cluster.redis):
        race.plays_on()
    ann, bob = (process.guest() for process in cluster.processes)
    code = ann.post("/rooms", variant="box-kite")["code"]
    anns, bobs = ann.enter(code), bob.enter(code)

    def a_reaction_crosses():
        anns.send("react", emoji="👋")
        bobs.send("ping")
        bobs.until("pong")
        return any(frame["type"] == "reaction" for frame in bobs.heard)

    wait_until(a_reaction_crosses, "a reaction to cross")
    race.finish()
    assert not any(racer.closing_codes for racer in race.racers)


def test_a_crash_of_postgresql_loses_no_move_and_no_total(cluster, race):
    with stopped(cluster.postgres, signal.SIGQUIT):
        race.check_that_nothing_is_acknowledged()
        assert httpx.get(f"{race.site.url}/healthz", verify=False).status_code == 503
        assert race.racers[0].guest.http.get("/").status_code in (200, 503)
        race.sprint()
    race.finish()
    check_totals_equal_a_rebuild(race.site)


def test_play_waits_while_postgresql_takes_no_writes(cluster, race):
    with cluster.read_only_database():
        race.check_that_nothing_is_acknowledged()
    race.plays_on()
    race.until(lambda racer: not racer.told_of_outage, "the racers to be told that it is back")
    race.finish()


@pytest.mark.parametrize("down", [stopped, frozen])
def test_a_clear_that_arrived_in_time_counts_though_postgresql_returns_too_late(cluster, down):
    site = cluster.processes[0]
    ann, bob = site.guest("Ann"), site.guest("Bob")
    sockets = start_race(site, ann, bob, urls=[each.url for each in cluster.processes])
    line = site.solution(sockets[0].attempt)
    for socket in sockets:
        socket.play(line[:1])  # Now each writer has a connection, which can hang.
    with down(cluster.postgres):
        for socket in sockets:
            for move in line[1:]:
                socket.move(move)
        for socket in sockets:
            assert not socket.until("storage")["ok"]
            socket.send("ping")
            socket.until("pong")
        site.skip(21 * 60)
    assert [each["state"] for each in sockets[0].phase("results")["players"]] == ["cleared"] * 2
    assert sockets[1].until("storage")["ok"]


def test_no_request_fails_on_a_connection_that_postgresql_has_ended(cluster):
    guest = cluster.processes[0].guest()
    playing = guest.solo(seed="ended")
    for _ in range(3):
        guest.get("/me")
    ended = """SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity
        WHERE backend_type = 'client backend' AND pid != pg_backend_pid() AND state = 'idle'"""
    assert cluster.processes[0].sql(ended)
    assert [guest.get("/me")["player"]["id"] for _ in range(3)] == [guest.id] * 3
    assert guest.connect(f"/ws/attempts/{playing.attempt}").until("board")["n"] == 0
