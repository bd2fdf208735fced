"""Which game the header's links open, and what an empty daily shows."""

import re

import pytest
from django.core.cache import cache

from games.attempts.starting import start_solo
from games.daily.starting import start_daily
from games.engine.variants import VARIANTS
from tests.support.games import stock_pool
from tests.support.results import daily, finish, guests

pytestmark = pytest.mark.usefixtures("db", "clock")
SPRINT = VARIANTS["deuces-and-queens-sprint"]


def games_in_the_header(client):
    header = client.get("/rules/box-kite").text
    links = re.findall(r'href="([^"]+)">(?:Daily|Leaderboards)<', header)
    return [client.get(link, follow=True).context["variant"] for link in links]


def test_daily_and_leaderboards_open_on_the_game_that_you_play(client):
    ann, bo = guests("Ann", "Bo")
    daily(bo, 100)
    stock_pool(SPRINT.slug)
    finish(start_solo(ann, SPRINT), 200)
    client.force_login(ann)
    assert games_in_the_header(client) == [SPRINT, SPRINT]


def test_for_a_stranger_they_open_on_a_game_that_has_results(client):
    [ann] = guests("Ann")
    stock_pool(SPRINT.slug)
    finish(start_daily(ann, SPRINT), 200)
    assert games_in_the_header(client) == [SPRINT, SPRINT]


def test_with_no_results_they_open_on_the_sprint_as_the_home_page_does(client):
    assert client.get("/").context["sprint"].slug == "box-kite-sprint"
    assert [game.slug for game in games_in_the_header(client)] == ["box-kite-sprint"] * 2


def test_an_empty_daily_shows_a_bots_time_and_asks_for_it_once(client, django_assert_num_queries):
    stock_pool("box-kite-sprint", count=2)
    assert re.search(r"A bot needs about \d+:\d0 ", client.get("/daily").text)
    client.get("/daily")  # The first visit began the numbering.
    with django_assert_num_queries(1):  # For the date's deal.
        client.get("/daily")
    finish(start_daily(guests("Ann")[0], VARIANTS["box-kite-sprint"]), 100)
    cache.clear()
    assert "A bot needs" not in client.get("/daily").text


def test_a_move_in_either_size_counts_as_having_played(client):
    [ann] = guests("Ann")
    client.force_login(ann)

    def played(slug):
        return client.get(f"/api/v1/me/played/{slug}").json()["played"]

    stock_pool(SPRINT.slug)
    game = start_solo(ann, SPRINT)
    assert not played(SPRINT.slug)
    finish(game, 20, banked=1)
    assert [played(slug) for slug in ("deuces-and-queens", "box-kite")] == [True, False]
