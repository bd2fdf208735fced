"""The site saved under the first schema keeps its totals, ratings and standings."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from tests.support.site import Site

SAVED = Path(__file__).parents[1] / "site" / "first_schema"
FIGURES = """SELECT name, player_id, played, wins, races, race_wins, timed_wins, total_ms, best_ms,
    best_attempt, rated_races, mu, sigma{more}
    FROM leaderboards_total JOIN leaderboards_board ON id = board_id ORDER BY 1, 2"""
SCORES = ", by_wins, by_race_wins, by_win_rate, by_time, by_mean_time, by_rating"
RATINGS = "SELECT attempt_id, place, number, mu, sigma FROM leaderboards_ratedrun ORDER BY id"
STANDINGS = "SELECT attempt_id, player_id, best, best_ms FROM attempts_standing"
PERSONAL = "SELECT * FROM leaderboards_personaltotal ORDER BY player_id, slug"


def test_migrating_changes_no_figure_and_a_rebuild_agrees(tmp_path):
    with closing(sqlite3.connect(tmp_path / "solitaire.sqlite3")) as database:
        database.executescript((SAVED / "database.sql").read_text())
    site = Site(tmp_path)
    site.skip(json.loads((SAVED / "expected.json").read_text())["made_at"] - site.now())
    figures, ratings = site.sql(FIGURES.format(more="")), site.sql(RATINGS)
    dailies = site.sql("SELECT attempt, player_id, best, best_ms FROM leaderboards_dailyresult")
    assert all([figures, ratings, dailies])

    site.manage("migrate")
    assert site.sql(FIGURES.format(more="")) == figures
    migrated = [site.sql(query) for query in (FIGURES.format(more=SCORES), RATINGS, STANDINGS)]
    assert migrated[1:] == [ratings, dailies]

    personal = site.sql(PERSONAL)
    assert personal

    site.manage("rebuild_totals")
    assert site.sql(PERSONAL) == personal
    rebuilt = [site.sql(query) for query in (FIGURES.format(more=SCORES), RATINGS, STANDINGS)]
    assert rebuilt == migrated


def test_a_stored_total_with_enough_games_and_no_win_gains_its_rate(tmp_path):
    with closing(sqlite3.connect(tmp_path / "solitaire.sqlite3")) as database:
        database.executescript((SAVED / "database.sql").read_text())
        database.executescript(
            "UPDATE leaderboards_total SET wins = 0, by_win_rate = NULL, played = 4 + board_id % 2"
        )
    site = Site(tmp_path)
    site.manage("migrate")
    rates = site.sql("SELECT DISTINCT played, by_win_rate FROM leaderboards_total ORDER BY 1")
    assert rates == [(4, None), (5, 0)]
