import json
import signal
import sqlite3
import subprocess
from contextlib import closing, contextmanager

import pytest
from django.db import connection

from games.errors import OperatorError
from solitaire_site import backups, restoring
from tests.support.programs import wait_until
from tests.support.racers import LiveRace
from tests.support.services import Redis
from tests.support.site import ROOT, Site


@pytest.fixture(scope="module")
def taken(_lone_server, tmp_path_factory):
    """A backup made in mid-race, after an earlier race had ended."""
    server, file = _lone_server, tmp_path_factory.mktemp("backup") / "a backup?.sqlite3"
    LiveRace([server]).finish()
    zoe = server.guest("Zoë\\N 🂡")
    zoe.post("/daily/box-kite/attempt")
    zoe.post("/clubs", name="The Table", variant="box-kite")
    zoe.post("/challenges", variant="box-kite", hours=2)
    race = LiveRace([server])
    racer = race.racers[0]
    acked = racer.made[: racer.acked]
    server.manage("backup", file)
    race.finish()
    return file, racer, acked


def check_play_goes_on(site, racer, acked):
    guest = racer.guest
    guest.http.base_url = guest.url = site.url
    assert guest.get("/me")["player"]["id"] == guest.id
    assert guest.connect(racer.path).until("board")["moves"][: len(acked)] == acked
    assert guest.get("/leaderboards/box-kite?by=wins")["rows"][0]["wins"] == 1
    assert site.guest("New").solo(seed="new").attempt > racer.attempt


def test_a_backup_restores_players_and_games_on_another_machine(taken, tmp_path, start_site):
    file, racer, acked = taken
    assert file.stat().st_mode & 0o077 == 0
    (tmp_path / "solitaire.sqlite3").write_text("a ruined database")
    (tmp_path / "solitaire.sqlite3-wal").write_text("and its log")
    Site(tmp_path).manage("restore", file)
    kept = sorted(each.read_text() for each in tmp_path.glob("replaced-*"))
    assert kept == ["a ruined database", "and its log"]

    site = start_site(folder=tmp_path, env={"DATABASE_URL": ""})
    check_play_goes_on(site, racer, acked)
    refused = site.manage("restore", file, check=False)
    assert (refused.returncode, "Stop it first" in refused.stderr) == (1, True)


def test_a_backup_moves_every_table_to_postgresql(taken, tmp_path, start_site, postgres):
    file, racer, acked = taken
    old = Site(tmp_path / "old")
    (old.folder / "solitaire.sqlite3").write_bytes(file.read_bytes())
    with Redis() as redis:
        env = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        new = Site(tmp_path / "new", env)
        new.manage("restore", file)
        before, after = (
            sorted(json.loads(site.manage("dumpdata").stdout), key=lambda row: str(row["pk"]))
            for site in (old, new)
        )
        models = {row["model"] for row in after}
        assert {"leaderboards.total", "attempts.logpart", "daily.daily"} <= models
        assert {"clubs.club", "clubs.membership", "challenges.challenge"} <= models
        assert after == before
        assert "has players" in new.manage("restore", file, check=False).stderr
        check_play_goes_on(start_site(folder=new.folder, env=env), racer, acked)


def with_sql(statement):
    def spoil(file):
        with closing(sqlite3.connect(file, isolation_level=None)) as database:
            database.execute(statement)

    return spoil


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda file: file.unlink(), "no file"),
        (lambda file: file.write_text("Dear diary, " * 50), "not a database"),
        (lambda file: file.write_bytes(b""), "not a Solitaire Race backup"),
        (lambda file: file.write_bytes(file.read_bytes()[:50_000]), "malformed"),
        (with_sql("UPDATE django_migrations SET name = '9999_next'"), "newer release"),
    ],
    ids=["missing", "text", "empty", "cut short", "newer"],
)
def test_a_bad_backup_is_refused_and_nothing_changes(
    taken, tmp_path, monkeypatch, spoil, complaint
):
    live, file = tmp_path / "live", tmp_path / "backup"
    live.write_text("precious")
    monkeypatch.setitem(connection.settings_dict, "NAME", live)
    monkeypatch.setattr(connection, "vendor", "sqlite")
    file.write_bytes(taken[0].read_bytes())
    spoil(file)
    with pytest.raises(OperatorError, match=complaint):
        restoring.restore_into_sqlite(file)
    assert live.read_text() == "precious"


@pytest.mark.parametrize(
    ("vendor", "live", "target", "complaint"),
    [
        ("sqlite", "live", "live", "exists already"),
        ("sqlite", "live", "no/such/folder", "Cannot write"),
        ("sqlite", "missing", "backup", "SOLITAIRE_DATA_DIR"),
        ("postgresql", "live", "backup", "pg_dump"),
    ],
)
def test_a_backup_that_cannot_be_made_says_why(
    tmp_path, monkeypatch, vendor, live, target, complaint
):
    (tmp_path / "live").write_text("precious")
    monkeypatch.setitem(connection.settings_dict, "NAME", tmp_path / live)
    monkeypatch.setattr(connection, "vendor", vendor)
    with pytest.raises(OperatorError, match=complaint):
        backups.back_up(tmp_path / target)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["precious"]


@contextmanager
def backup_under_way(site, target):
    """It waits for the database, which is locked until the block ends."""
    with closing(sqlite3.connect(site.folder / "solitaire.sqlite3")) as database:
        database.executescript("CREATE TABLE games (id); BEGIN EXCLUSIVE")
        process = subprocess.Popen([*site.command, "backup", target], cwd=ROOT, env=site.env)
        wait_until(lambda: any(target.parent.glob(".copying-*/**/copy")), "the backup")
        yield process
    process.wait(60)


@pytest.mark.slow
def test_a_backup_that_is_told_to_stop_leaves_nothing(tmp_path):
    with backup_under_way(Site(tmp_path / "site"), tmp_path / "backup") as process:
        process.terminate()
    assert [each.name for each in tmp_path.iterdir()] == ["site"]


@pytest.mark.slow
def test_the_next_backup_clears_up_after_a_killed_one_but_not_a_running_one(tmp_path):
    site = Site(tmp_path / "site")
    with backup_under_way(site, tmp_path / "backup") as process:
        backups.remove_abandoned_copies(tmp_path)
        process.send_signal(signal.SIGKILL)
    assert any(tmp_path.glob(".copying-*"))
    site.manage("backup", tmp_path / "backup")
    assert sorted(each.name for each in tmp_path.iterdir()) == ["backup", "site"]
