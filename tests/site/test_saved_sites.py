"""A site that was saved by each release opens whole. Their folders never change."""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.conf import settings
from django.utils.html import strip_tags

from games.engine.records import read_record
from tests.support.services import Redis
from tests.support.site import Site

SAVED = Path(__file__).parent / "first_schema"
EXPECTED = json.loads((SAVED / "expected.json").read_text())
LIFT_THE_BAN = """
from games.accounts.moderation import set_banned
set_banned(Player.objects.get(banned=True), False)
"""


@pytest.fixture
def restore(request, tmp_path, start_site):
    """Gives the running site, its saved player and what that release showed."""

    def restore(schema):
        saved = SAVED.with_name(f"{schema}_schema")
        expected = json.loads((saved / "expected.json").read_text())
        with closing(sqlite3.connect(tmp_path / "backup")) as backup:
            backup.executescript((saved / "database.sql").read_text())
        env = {"SOLITAIRE_SECRET_KEY": f"only for the {schema}-schema fixture"}
        if settings.ON_POSTGRESQL:
            redis = Redis().start()
            request.addfinalizer(redis.stop)
            database = request.getfixturevalue("postgres").new_database()
            env |= {"DATABASE_URL": database, "REDIS_URL": redis.url}
        stopped = Site(tmp_path / "site", env)
        stopped.skip(expected["made_at"] - stopped.now())
        stopped.manage("restore", tmp_path / "backup")
        site = start_site(folder=stopped.folder, env=env)
        player = site.guest(None)
        player.http.cookies.set("sessionid", expected["session"], domain="127.0.0.1")
        return site, player, expected

    return restore


def as_far_as(expected, shown):
    """What is shown, less the fields that have been added since."""
    if isinstance(expected, dict) and isinstance(shown, dict):
        return {name: as_far_as(value, shown.get(name)) for name, value in expected.items()}
    if isinstance(expected, list) and isinstance(shown, list) and len(expected) == len(shown):
        return list(map(as_far_as, expected, shown))
    return shown


def test_the_second_releases_places_titles_totals_and_ratings_are_as_it_showed_them(restore):
    site, player, expected = restore("second")
    club, november = expected["club"], f"{expected['club']}/league?month=2026-11"
    # The one change of rule that shows: those below a banned member now move up.
    last = expected["api"][november]["rows"][-1]
    assert (last["name"], last["rank"]) == ("Deleted player", 7)
    last["rank"] = 6

    def check():
        for path, answer in expected["api"].items():
            assert as_far_as(answer, player.get(path)) == answer, path
        for path, rows in expected["tables"].items():
            body = re.search("<tbody>(.*?)</tbody>", player.http.get(path).text, re.S)[1]
            shown = [" ".join(strip_tags(row).split()) for row in body.split("</tr>")[:-1]]
            assert shown == rows, path

    check()
    site.manage("rebuild_totals")
    check()
    # That release had stored two zones as `-05`, which broke these pages.
    assert player.http.get(club).status_code == 200
    assert player.get(club)["next_night"] == "2026-12-06T19:00:00-05:00"

    site.manage("shell", "-c", LIFT_THE_BAN)
    december = player.get(f"{club}/league?month=2026-12")["rows"]
    assert {row["name"]: row["points"] for row in december}["Ed"] >= 5
    assert "Ed</bdi>" in player.http.get("/series/2").text


def test_players_records_boards_and_a_game_in_play_of_the_first_release_survive(restore):
    site, player, _ = restore("first")
    assert EXPECTED["player"].items() <= player.get("/me")["player"].items()
    # The one who has no win is listed by rating, at the same rank.
    rows = player.get("/leaderboards/box-kite?by=rating")["rows"]
    for expected, row in zip(EXPECTED["board"], rows, strict=True):
        assert expected.items() <= row.items()
    runs = player.get(f"/deals/{EXPECTED['places']['deal']}")["runs"]
    assert [[run["name"], run["place"], run["best"]] for run in runs] == EXPECTED["places"]["runs"]
    for attempt, expected in EXPECTED["records"].items():
        record = site.record(attempt)
        assert expected.items() <= record.items()
        read_record(json.dumps(record).encode()).replay()

    unfinished = EXPECTED["unfinished"]
    socket = player.connect(f"/ws/attempts/{unfinished['attempt']}")
    assert socket.until("board")["piles"] == unfinished["piles"]
    socket.play(unfinished["rest"])
    assert socket.until("ended")["state"] == "cleared"


def test_a_sqlite_site_backs_itself_up_before_it_migrates(tmp_path, start_site):
    def contents(path):
        with closing(sqlite3.connect(path)) as database:
            return list(database.iterdump())

    with closing(sqlite3.connect(tmp_path / "solitaire.sqlite3")) as database:
        database.executescript((SAVED / "database.sql").read_text())
    before = contents(tmp_path / "solitaire.sqlite3")
    env = {"SOLITAIRE_SECRET_KEY": "only for the first-schema fixture", "DATABASE_URL": ""}
    site = start_site(folder=tmp_path, env=env)
    site.stop()
    site.start()
    [backup] = tmp_path.glob("before-upgrade-*")
    assert site.log.count(f"backed up in {backup}") == 1
    assert contents(backup) == before != contents(tmp_path / "solitaire.sqlite3")
