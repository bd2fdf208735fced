"""Every page and API read, after a void, a ban, a merge and a deletion.

The routes come from the URLconf, so a new one fails until `scene` has something to show there.
"""

import html
import re
from itertools import product
from types import SimpleNamespace

import pytest
from django.test import Client
from django.urls import get_resolver

from games.accounts.deletion import delete_player
from games.accounts.merging import merge_guest
from games.accounts.moderation import set_banned, void_result
from games.attempts.starting import race_ghosts, start_solo
from games.challenges.operations import create_challenge, start_challenge
from games.daily.days import today
from games.engine.variants import VARIANTS
from games.players.models import Player
from games.races.screens import open_screen
from tests.accounts.helpers import account_named
from tests.clubs.helpers import act, club_of
from tests.support.games import stock_pool
from tests.support.results import daily, finish, guests, race, solo

NAME = "Xanthippe"
_PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")
_LINK = re.compile(r'href="(/(?:players|deals|leaderboards|attempts)/[^"#]*)')


@pytest.fixture
def scene(db, clock):
    """The subject has won a game of each kind, ahead of two rivals."""
    subject, bo, cy = guests(NAME, "Bo", "Cy")
    day, club = today(), club_of(subject, bo)
    act(subject, club, "night", weekday=4, at="19:00")
    won = [race(clock, {subject: 100, bo: 110, cy: 120})[0], solo(subject, 90), daily(subject, 80)]
    daily(bo, 200)
    finish(race_ghosts(subject, solo(bo, 300).deal), 70)
    stock_pool(count=2)
    over = create_challenge(subject, VARIANTS["box-kite"], 1)
    finish(start_challenge(subject, over), 60)
    clock.skip(3 * 24 * 3600)
    still_open = create_challenge(subject, VARIANTS["box-kite"], 1)
    finish(start_challenge(subject, still_open), 60), finish(start_challenge(bo, still_open), 70)
    games, room = list(subject.attempts.all()), won[0].deal.race.room
    values = {
        "attempt_id": [game.pk for game in games],
        "deal_id": [game.deal_id for game in games],
        "player_id": [subject.pk, bo.pk],
        "series_id": [won[0].deal.race.series_id],
        "slug": ["box-kite"],
        "variant": ["box-kite"],
        "code": [room.code, open_screen(room.pk, bo.pk), over.code, still_open.code, club.code],
        "token": ["used"],
    }
    queries = {
        "daily": [f"?day={day}"],
        "deals/": [f"?replay={game.pk}" for game in games],
        "leaderboards/": ["?by=time", "?by=rating", "?by=race_wins&among=rivals", "?q=xan"],
    }
    return SimpleNamespace(
        subject=subject, bo=bo, won=won, games=games, values=values, queries=queries
    )


def routes(patterns, prefix="/"):
    for pattern in patterns:
        if inner := getattr(pattern, "url_patterns", None):
            if pattern.namespace != "admin":
                yield from routes(inner, prefix + str(pattern.pattern))
        else:
            yield prefix + str(pattern.pattern)


def paths_of(route, scene):
    names = _PARAMETER.findall(route)
    assert {*names} <= scene.values.keys(), f"Give `scene` values for {route}"
    queries = [each for part, some in scene.queries.items() if part in route for each in some]
    for *values, query in product(*(scene.values[name] for name in names), ["", *queries]):
        yield _PARAMETER.sub("{}", route).format(*values) + query


def client_of(player):
    client = Client()
    if player:
        client.force_login(player)
    return client


def walk(scene, viewer):
    """Each path's status and text."""
    client, answers = client_of(viewer), {}
    for route in routes(get_resolver().url_patterns):
        for path in paths_of(route, scene):
            answer = client.get(path)
            answers[path] = answer.status_code, answer.getvalue().decode()
    return answers


def void(scene):
    for game in scene.games:
        void_result(game.pk)


def ban(scene):
    set_banned(scene.subject, True)


def merge(scene):
    merge_guest(scene.subject, account := account_named("Heir"))
    scene.subject = account


def delete(scene):
    delete_player(scene.subject)


@pytest.mark.slow
def test_the_scene_gives_every_route_something_to_show(scene):
    answers = walk(scene, scene.subject)
    empty = [
        route
        for route in routes(get_resolver().url_patterns)
        if all(answers[path][0] == 404 for path in paths_of(route, scene))
    ]
    assert {*empty} <= {"/api/v1/", "/^api/v1/"}  # The API has no front page.
    assert sum(NAME in text for _, text in answers.values()) > 20


@pytest.mark.parametrize("remove", [void, ban, merge, delete])
@pytest.mark.slow
def test_every_page_stays_true(scene, remove, django_capture_on_commit_callbacks):
    profile = re.compile(rf"(/api/v1)?/players/{scene.subject.pk}\b")
    with django_capture_on_commit_callbacks(execute=True):
        remove(scene)
    subject = Player.objects.filter(pk=scene.subject.pk, is_active=True).first()
    for viewer in {None, scene.bo, subject}:
        answers, client = walk(scene, viewer), client_of(viewer)
        assert [path for path, (status, _) in answers.items() if status >= 500] == []
        statuses = {path: status for path, (status, _) in answers.items()}
        links = {
            html.unescape(link) for _, text in answers.values() for link in _LINK.findall(text)
        }
        assert [
            link
            for link in links
            if statuses.get(link) != 200 and client.get(link).status_code >= 400
        ] == []
        if remove is not merge and viewer == scene.subject:
            continue  # Their own pages and export keep their name and games.
        for path, (_, text) in answers.items():
            # After a void or a ban they were still in the room. A void leaves their profile too.
            findable = profile.match(path) or "?q=" in path
            still_there = (remove is void and findable) or path.startswith("/r/")
            made_it = remove is void and (
                path == "/" or "/challenges/" in path or "/clubs/" in path
            )
            if remove in (merge, delete) or not (still_there or made_it):
                assert NAME not in text, path
            if remove in (void, ban):
                text = text.replace(path, "").replace(path.replace("=", "%3D"), "")
                assert not any(re.search(rf"replay={game.pk}\b", text) for game in scene.games), (
                    path
                )


@pytest.mark.parametrize("remove", [void, ban])
def test_a_removed_result_is_said_to_be_and_others_keep_their_places(scene, client, remove):
    remove(scene)
    raced, alone, _ = scene.won
    assert "The best result was removed" in client.get(f"/deals/{raced.deal_id}").text
    assert "The best result was removed" in client.get(f"/deals/{alone.deal_id}").text
    runs = client.get(f"/api/v1/deals/{raced.deal_id}").json()["runs"]
    assert [(run["name"], run["place"]) for run in runs] == [("Bo", 2), ("Cy", 3)]
    assert client.get(f"/api/v1/attempts/{raced.pk}/record").status_code == 410
    for part in ("history", "ratings/box-kite", "head-to-head"):
        assert client.get(f"/api/v1/players/{scene.subject.pk}/{part}").json()["count"] == 0


def test_a_merged_guests_profile_leads_to_the_account(scene, client):
    guest = scene.subject.pk
    merge(scene)
    assert client.get(f"/players/{guest}?page=2").url == f"/players/{scene.subject.pk}?page=2"
    assert client.get(f"/api/v1/players/{guest}").json()["name"] == "Heir"


def test_a_game_that_a_ban_ends_is_no_loss(scene, django_capture_on_commit_callbacks):
    stock_pool()
    attempt = start_solo(scene.subject, VARIANTS["box-kite"])
    with django_capture_on_commit_callbacks(execute=True):
        ban(scene)
    attempt.refresh_from_db()
    assert attempt.scored_at
    assert attempt.unranked_because == "This does not count. A ban ended it."
