"""A profile's counts, personal best and charts."""

import re

import pytest
from django.conf import settings
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import translation

from games.accounts.merging import merge_guest
from games.accounts.moderation import set_banned, void_result
from games.attempts.assists import hint
from games.attempts.practice import play_on
from games.attempts.results import rebuild_players
from games.attempts.starting import race_ghosts, start_solo
from games.pages.profiles import profile_page
from games.races.actions import fix_head_start
from games.reports.achievements import meaning_of
from games.reports.progress import progress_of
from tests.support.games import begin_race, open_room, stock_pool
from tests.support.results import (
    BOX_KITE,
    board,
    daily,
    everything_derived,
    finish,
    guests,
    race,
    solo,
)

pytestmark = pytest.mark.usefixtures("db", "clock")


def helped(player, seconds, banked=None):
    stock_pool()
    hint(attempt := start_solo(player, BOX_KITE))
    return finish(attempt, seconds, banked)


def with_head_start(clock, player, seconds, rival, rivals_seconds, banked=None):
    room = open_room(player, rival)
    fix_head_start(room.pk, player.pk, player.pk, 5)
    first, second = begin_race(room, clock)
    finish(first, seconds, banked), finish(second, rivals_seconds)
    first.refresh_from_db()
    return first, second


def counts(player):
    shown = progress_of(player, BOX_KITE)
    return shown.solved, shown.solved_with_help, shown.solved_with_head_start, shown.not_solved


def best(player):
    found = progress_of(player, BOX_KITE).personal_best
    return found and (found.best, found.time_ms // 1000)


def marks(page, chart):
    """What a screen reader says for each game, less its date."""
    [figure] = re.findall(rf'<figure class="progress-chart {chart}">.*?</figure>', page, re.S)
    return re.findall("<title>.*? · (.*?)</title>", figure)


def test_every_kind_of_game_is_counted_and_charted_as_what_it_was(client, clock):
    ann, bo = guests("Ann", "Bo")
    for play in (
        lambda: solo(ann, 200, banked=30),
        lambda: helped(ann, 80),
        lambda: helped(ann, 80, banked=50),
        lambda: with_head_start(clock, ann, 60, bo, 300),
        lambda: solo(ann, 0.5),
        lambda: solo(ann, None),
        lambda: solo(ann, 240),
        lambda: daily(ann, 180),
    ):
        clock.skip(600)
        play()
    assert (counts(ann), best(ann)) == ((2, 1, 1, 4), (104, 180))
    page = client.get(f"/players/{ann.pk}").text
    solves = [
        "Solved in 1:20 · With help",
        "Solved in 1:00 · 50% head start",
        "Solved in 4:00",
        "Solved in 3:00 · Personal best",
    ]
    assert marks(page, "times") == solves
    unsolved = "30 cards home", "50 cards home · With help"
    assert marks(page, "cards") == [unsolved[0], solves[0], unsolved[1], *solves[1:]]
    stored = everything_derived()
    rebuild_players([ann.pk, bo.pk])
    assert everything_derived() == stored


def test_a_head_start_shows_on_a_profile_and_sets_a_best_only_for_those_without_one(client, clock):
    ann, bo = guests("Ann", "Bo")
    anns, _ = with_head_start(clock, ann, 60, bo, 300)
    assert (counts(ann), best(ann), meaning_of(anns).lines) == ((0, 0, 1, 0), None, [])
    assert (counts(bo), best(bo), board().rows) == ((1, 0, 0, 0), (104, 300), [])
    page = client.get(f"/players/{ann.pk}").text
    assert ("Solved with a head start" in page, "Personal best" in page) == (True, False)


def test_cards_that_were_no_secret_change_nothing(clock):
    [ann] = guests("Ann")
    first = solo(ann, 100, banked=20)
    before = progress_of(ann, BOX_KITE)
    first.deal.refresh_from_db()
    finish(race_ghosts(ann, first.deal), 50)
    finish(play_on(ann, first, 3), 50)
    assert progress_of(ann, BOX_KITE) == before
    assert best(ann) == (20, 100)


def test_a_race_shows_only_once_it_is_settled_and_a_secret_best_has_no_replay(clock):
    ann, bo = guests("Ann", "Bo")
    daily(ann, 200)
    finish(begin_race(open_room(ann, bo), clock)[0], 100)
    shown = progress_of(ann, BOX_KITE)
    assert ([game.time_ms for game in shown.recent], best(ann)) == ([200_000], (104, 200))
    assert shown.personal_best.replay is None
    clock.skip(3 * 86400)
    assert progress_of(ann, BOX_KITE).personal_best.replay.startswith("/deals/")


def test_a_best_follows_a_merge_a_void_and_a_ban(clock):
    ann, guest = guests("Ann", "Guest")
    solo(ann, 200)
    fastest = solo(guest, 100)
    merge_guest(guest, ann)
    assert (counts(ann), best(ann), best(guest)) == ((2, 0, 0, 0), (104, 100), None)
    void_result(fastest.pk)
    assert (best(ann), len(progress_of(ann, BOX_KITE).recent)) == ((104, 200), 1)
    set_banned(ann, True)
    assert (best(ann), progress_of(ann, BOX_KITE).recent) == (None, [])
    set_banned(ann, False)
    assert best(ann) == (104, 200)


def test_the_last_thirty_games_are_read_without_the_rest(clock):
    [ann] = guests("Ann")
    for banked in range(10, 45):
        clock.skip(60)
        solo(ann, 100, banked=banked)
    with CaptureQueriesContext(connection) as made:
        shown = progress_of(ann, BOX_KITE)
    assert [game.best for game in shown.recent] == list(range(15, 45))
    if not settings.ON_POSTGRESQL:  # Its planner would rather scan so small a table.
        for query in made.captured_queries[1:]:
            plan = str(connection.cursor().execute(f"EXPLAIN QUERY PLAN {query['sql']}").fetchall())
            assert "player_id=? AND mode=? AND slug=?" in plan
            assert "B-TREE" not in plan


def test_the_page_compares_only_the_last_races_and_says_so(client, clock, monkeypatch):
    monkeypatch.setattr("games.pages.profiles._COMPARED_RACES", 2)
    ann, bo, cy = guests("Ann", "Bo", "Cy")
    for rival in (bo, cy, cy):
        race(clock, {ann: 100, rival: 110})
    page = client.get(f"/players/{ann.pk}").text
    assert (">Bo<" in page, ">Cy<" in page, "The last 2 races" in page) == (False, True, True)
    assert client.get(f"/api/v1/players/{ann.pk}/head-to-head").json()["count"] == 2


def test_the_history_leads_on_only_while_there_are_older_games(client):
    [ann] = guests("Ann")
    leads_on = []
    for games in (10, 1):
        for _ in range(games):
            solo(ann, None)
        pages = (client.get(f"/players/{ann.pk}?page={page}").text for page in (1, 2))
        leads_on.append(["Next page" in page for page in pages])
    assert leads_on == [[False, False], [True, False]]


def test_a_game_left_open_overnight_does_not_flatten_the_other_times(client):
    [ann] = guests("Ann")
    for seconds in (100, 120, 40_000):
        solo(ann, seconds)
    page = client.get(f"/players/{ann.pk}").text
    assert (">6:00+<" in page, marks(page, "times")[-1]) == (True, "Solved in 11:06:40")


def test_a_chart_has_decimal_points_in_any_language(rf):
    [ann] = guests("Ann")
    solo(ann, 100), solo(ann, 130)
    (request := rf.get("/")).user = ann
    with translation.override("de"):
        page = profile_page(request, ann.pk).text
    assert re.search(r'="\d+\.\d+%"', page)
    assert not re.search(r'="-?\d+,\d+%"', page)


def test_history_names_each_kind_of_game_in_plain_words(client, clock):
    [ann] = guests("Ann")
    first = helped(ann, 100)
    first.deal.refresh_from_db()
    finish(race_ghosts(ann, first.deal), 50)
    page = client.get(f"/players/{ann.pk}").text
    assert all(words in page for words in ("Played later", "Played alone", "With help"))
    assert not any(words in page for words in ("Ghost", "loss"))
