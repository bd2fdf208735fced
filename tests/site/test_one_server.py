"""Faults during live races on SQLite. `LiveRace.finish` checks every move and the results."""

import os
import signal
import subprocess

import httpx
from prometheus_client.parser import text_string_to_metric_families

from tests.support.cluster import deal_worker_of, full_disk, stopped
from tests.support.programs import wait_until


def is_running(pid):
    """An orphan that nobody reaps stays listed, as a zombie."""
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True)
    return state.stdout.strip()[:1] not in ("", "Z")


def metrics(server):
    text = httpx.get(f"http://127.0.0.1:{server.metrics_port}/metrics", verify=False).text
    return {
        " ".join([sample.name.removeprefix("solitaire_"), *sample.labels.values()]): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }


def test_a_killed_server_takes_its_worker_with_it_and_loses_no_move(server, race):
    worker = deal_worker_of(server)
    assert is_running(worker)
    with stopped(server, signal.SIGKILL):
        wait_until(lambda: not is_running(worker), "the orphan to exit")
        server.sql("INSERT INTO django_session VALUES ('expired', '', '2001-01-01 00:00:00')")
    race.plays_on()
    race.finish()
    expired = "SELECT 1 FROM django_session WHERE session_key = 'expired'"
    wait_until(lambda: not server.sql(expired), "the clean-up that follows a start")


def test_play_waits_while_the_disk_is_full(server, race):
    failed_before = metrics(server)["failed_commits_total"]
    with full_disk(server):
        race.check_that_nothing_is_acknowledged()
        race.sprint()
    race.finish()
    assert metrics(server)["failed_commits_total"] > failed_before
    assert server.sql("PRAGMA integrity_check") == [("ok",)]


def test_a_dead_deal_worker_is_replaced(server):
    worker, restarts = deal_worker_of(server), metrics(server)["worker_restarts_total"]
    os.kill(worker, signal.SIGKILL)
    wait_until(lambda: deal_worker_of(server) != worker, "a new worker")
    server.sql("DELETE FROM deals_deal WHERE pooled")
    wait_until(lambda: server.sql("SELECT 1 FROM deals_deal WHERE pooled"), "a new deal")
    assert metrics(server)["worker_restarts_total"] == restarts + 1


def test_metrics_count_play_and_are_not_on_the_public_port(server):
    wait_until(lambda: metrics(server)["sockets"] == 0, "earlier sockets to close")
    before, guest = metrics(server), server.guest()
    playing = guest.solo()
    playing.play(server.solution(playing.attempt)[:7])
    assert guest.http.get("/metrics").status_code == 404

    after = metrics(server)
    grown = {name: value - before.get(name, 0) for name, value in after.items()}
    assert (grown["moves_total"], grown["sockets"], grown["attempts_in_play solo"]) == (7, 1, 1)
    assert (grown["request_seconds_count 404"], after["database_up"]) == (1, 1)
    assert 1 <= grown["commit_seconds_count"] <= 7
    wait_until(lambda: metrics(server)["loop_lag_seconds_count"], "a reading of the loop's lag")
    wait_until(lambda: metrics(server)["pool_deals box-kite"] > 0, "the pool to show")
    playing.close()


def test_the_log_holds_no_secret_and_explains_a_wrong_host(server):
    guest = server.guest()
    playing = guest.solo()
    assert guest.http.get("/", headers={"Host": "cards.example.org"}).status_code == 400
    assert "SOLITAIRE_PUBLIC_URL" in server.log.splitlines()[-1]
    assert guest.http.get("/leaderboards/box-kite?" + "a&" * 1001).status_code == 400
    assert "Traceback" not in server.log
    playing.resign()
    playing.close()
    seed = guest.get(f"/attempts/{playing.attempt}/record")["seed"]
    for secret in (seed, *guest.http.cookies.values(), (server.folder / "secret-key").read_text()):
        assert secret not in server.log
