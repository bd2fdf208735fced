"""Every page and endpoint, asked by every kind of caller in the middle of a race."""

import json
import re
from types import SimpleNamespace

import pytest
from django.test import Client
from django.urls import get_resolver, resolve

from games.attempts.starting import start_solo
from games.challenges.operations import create_challenge
from games.engine.variants import VARIANTS
from games.players.operations import create_guest
from tests.clubs.helpers import act, club_of
from tests.support.games import begin_race, open_room, play, stock_pool

ROLES = ("stranger", "spectator", "racer", "host", "banned")
ANYONE, NOBODY = (200,) * 5, (403,) * 5
PLAYERS = (401, 200, 200, 200, 403)
NO_PLAYER = (401, 403, 403, 403, 403)
LEADER = (401, 403, 403, 200, 403)
SENT_ON = (302,) * 5
VARIANT = {"variant": "box-kite"}
NO_REQUEST = {"number": 10**9}

# `racing` is the racer's attempt on the `secret` deal and `solo` their unfinished solo game;
# `over` is a finished attempt on the `closed` deal.
MATRIX = [
    ("GET /api/v1/me", None, ANYONE),
    ("PATCH /api/v1/me", {"name": "Zed"}, PLAYERS),
    ("PUT /api/v1/me/language", {"language": "en-us"}, ANYONE),
    ("POST /api/v1/guests", {"name": "Zed"}, (200, 200, 409, 409, 200)),
    ("GET /api/v1/variants/{slug}", None, ANYONE),
    ("POST /api/v1/rooms", VARIANT, PLAYERS),
    ("POST /api/v1/rooms/{code}/screen", {}, (401, 403, 200, 200, 403)),
    ("POST /api/v1/rooms/{code}/no-screen", {}, PLAYERS),
    ("POST /api/v1/rooms/{code}/join", {}, PLAYERS),
    ("POST /api/v1/race-now", VARIANT, PLAYERS),
    ("POST /api/v1/solo", {**VARIANT, "seed": "a", "difficulty": "any"}, PLAYERS),
    ("POST /api/v1/deals/{closed}/ghost-race", {}, PLAYERS),
    ("POST /api/v1/deals/{secret}/ghost-race", {}, NO_PLAYER),
    ("POST /api/v1/deals/{closed}/solution/play-on", {"n": 1}, PLAYERS),
    ("POST /api/v1/deals/{secret}/solution/play-on", {"n": 1}, NO_PLAYER),
    ("POST /api/v1/attempts/{over}/play-on", {"n": 1}, PLAYERS),
    ("POST /api/v1/attempts/{racing}/play-on", {"n": 1}, NO_PLAYER),
    ("POST /api/v1/attempts/{racing}/hint", {}, NO_PLAYER),
    ("POST /api/v1/attempts/{solo}/hint", {}, (401, 403, 200, 403, 403)),
    ("GET /api/v1/me/played/{slug}", None, PLAYERS),
    ("GET /api/v1/me/unfinished", None, PLAYERS),
    ("GET /api/v1/attempts/{racing}/moves", None, (401, 403, 200, 403, 403)),
    ("GET /api/v1/attempts/{over}/meaning", None, (401, 403, 200, 403, 403)),
    ("GET /api/v1/attempts/{over}/record", None, ANYONE),
    ("GET /api/v1/attempts/{racing}/record", None, NOBODY),
    ("GET /api/v1/attempts/{solo}/record", None, NOBODY),
    ("GET /api/v1/attempts/{over}/review", None, (202,) * 5),
    ("GET /api/v1/attempts/{racing}/review", None, (403, 403, 409, 403, 403)),
    ("POST /api/v1/attempts/{racing}/rescue", {}, NO_PLAYER),
    ("POST /api/v1/attempts/{solo}/rescue", {}, (401, 403, 200, 403, 403)),
    ("POST /api/v1/attempts/{solo}/winnable", {}, NO_PLAYER),
    ("GET /api/v1/deals/{closed}/turning-points", None, ANYONE),
    ("GET /api/v1/deals/{secret}/turning-points", None, NOBODY),
    ("GET /api/v1/deals/{closed}", None, ANYONE),
    ("GET /api/v1/deals/{secret}", None, NOBODY),
    ("GET /api/v1/deals/{closed}/solution", None, ANYONE),
    ("GET /api/v1/deals/{secret}/solution", None, NOBODY),
    ("POST /api/v1/daily/{slug}/attempt", {}, PLAYERS),
    ("POST /api/v1/challenges", {**VARIANT, "hours": 1}, PLAYERS),
    ("GET /api/v1/challenges/{challenge}", None, ANYONE),
    ("GET /challenges/{challenge}", None, ANYONE),
    ("GET /challenges/new", None, ANYONE),
    ("POST /api/v1/challenges/{challenge}/attempt", {}, PLAYERS),
    ("POST /api/v1/challenges/{challenge}/close", {}, (401, 403, 403, 200, 403)),
    ("GET /api/v1/attempts/{solo}/place", None, (401, 403, 200, 403, 403)),
    ("GET /account/device", None, (401, 200, 200, 200, 200)),
    ("GET /continue/{challenge}", None, (410,) * 5),
    ("GET /api/v1/daily/{slug}", None, ANYONE),
    ("GET /api/v1/daily/{slug}/calendar", None, ANYONE),
    ("GET /api/v1/leaderboards/{slug}", None, ANYONE),
    ("GET /api/v1/players/{racer}", None, ANYONE),
    ("GET /api/v1/players/{racer}/history", None, ANYONE),
    ("GET /api/v1/players/{racer}/ratings/{slug}", None, ANYONE),
    ("GET /api/v1/players/{racer}/progress/{slug}", None, ANYONE),
    ("GET /api/v1/players/{racer}/head-to-head", None, ANYONE),
    ("GET /api/v1/openapi.json", None, ANYONE),
    ("GET /api/v1/docs", None, ANYONE),
    ("GET /protocol.md", None, ANYONE),
    ("GET /", None, ANYONE),
    ("GET /join?code={code}", None, SENT_ON),
    ("GET /r/{code}", None, ANYONE),
    ("GET /r/{code}/invitation", None, ANYONE),
    ("GET /r/{code}/club", None, ANYONE),
    ("GET /tv/{code}", None, (404,) * 5),
    ("GET /series/{series}", None, ANYONE),
    ("GET /series/{series}/podium", None, ANYONE),
    ("GET /play/{slug}", None, ANYONE),
    ("GET /attempts/{solo}", None, (403, 403, 200, 403, 403)),
    ("GET /rules", None, ANYONE),
    ("GET /rules/{slug}", None, ANYONE),
    ("GET /deals/{closed}", None, ANYONE),
    ("GET /deals/{secret}", None, NOBODY),
    ("GET /daily", None, ANYONE),
    ("GET /leaderboards/{slug}", None, ANYONE),
    ("GET /players/{racer}", None, ANYONE),
    ("GET /account", None, ANYONE),
    ("GET /account/data.json", None, (401, 200, 200, 200, 200)),
    ("GET /account/data.csv", None, (401, 200, 200, 200, 200)),
    ("GET /admin/", None, SENT_ON),
    ("POST /api/v1/clubs", {**VARIANT, "name": "Ours", "zone": "UTC", "series": None}, PLAYERS),
    ("GET /api/v1/me/clubs", None, PLAYERS),
    ("GET /api/v1/clubs/{club}", None, (403, 403, 200, 200, 403)),
    ("GET /api/v1/clubs/{club}/league", None, (403, 403, 200, 200, 403)),
    ("GET /clubs/new", None, ANYONE),
    ("GET /clubs/{club}", None, (200, 200, 200, 200, 403)),
    ("POST /api/v1/clubs/{club}/name", {"name": "Theirs"}, LEADER),
    ("POST /api/v1/clubs/{club}/game", {"variant": "freecell"}, LEADER),
    ("POST /api/v1/clubs/{club}/night", {"weekday": 1, "at": "19:00", "zone": "UTC"}, LEADER),
    *(
        (f"GET /clubs/{{club}}/{part}", None, (302, 302, 200, 200, 302))
        for part in ("today", "league", "champions", "members", "race-night.ics")
    ),
    ("GET /clubs/{club}/night-times?weekday=1&at=19:00", None, (403, 403, 200, 200, 403)),
    ("POST /api/v1/clubs/{club}/coming", {"night": "2000-01-01T00:00Z"}, (401, 403, 409, 409, 403)),
    ("POST /api/v1/clubs/{club}/takeovers", {}, PLAYERS),
    ("GET /api/v1/clubs/{club}/takeovers", None, LEADER),
    ("POST /api/v1/clubs/{club}/takeovers/confirm", NO_REQUEST, (401, 403, 403, 404, 403)),
    ("POST /api/v1/clubs/{club}/takeovers/decline", NO_REQUEST, LEADER),
    ("POST /api/v1/clubs/{club}/takeovers/undo", NO_REQUEST, (401, 403, 200, 200, 403)),
    ("POST /api/v1/clubs/{club}/no-night", {}, LEADER),
    ("POST /api/v1/clubs/{club}/leader", {"player": 10**9}, (401, 403, 403, 409, 403)),
    ("POST /api/v1/clubs/{club}/remove", {"player": 10**9}, LEADER),
    ("POST /api/v1/clubs/{club}/link", {}, LEADER),
    ("POST /api/v1/clubs/{club}/join", {"zone": "UTC"}, PLAYERS),
    ("POST /api/v1/clubs/{club}/leave", {}, PLAYERS),
]
# These act on the caller's own account, whoever that is; tests/accounts covers them.
ACCOUNT_FORMS = [
    "name",
    "create",
    "sign-in",
    "recover",
    "password",
    "recovery-code",
    "new-code",
    "sign-out",
    "delete",
]


@pytest.fixture
def scene(db, clock):
    players = {role: create_guest(role) for role in ROLES[1:]}
    stock_pool(count=3)
    stock_pool("deuces-and-queens")
    play(over := start_solo(players["racer"], VARIANTS["box-kite"]))
    solo = start_solo(players["racer"], VARIANTS["deuces-and-queens"])
    room = open_room(players["host"], players["racer"])
    _, racing = begin_race(room, clock)
    play(racing, 20)
    players["banned"].banned = True
    players["banned"].save()
    ids = {"over": over.pk, "closed": over.deal_id, "solo": solo.pk, "racing": racing.pk}
    ids |= {"secret": racing.deal_id, "racer": racing.player_id, "code": room.code}
    stock_pool(count=3)
    ids["challenge"] = create_challenge(players["host"], VARIANTS["box-kite"], 1).code
    ids |= {"series": room.race.series_id}
    ids["club"] = (club := club_of(players["host"], players["racer"])).code
    act(players["host"], club, "night", weekday=4, at="19:00")
    return SimpleNamespace(players=players, ids=ids | {"slug": "box-kite"}, seed=solo.deal.seed)


def client_of(scene, role, **options):
    client = Client(**options)
    if role != "stranger":
        client.force_login(scene.players[role])
    return client


def ask(client, request, body, **ids):
    method, path = request.format(**ids).split(" ", 1)
    return client.generic(method, path, json.dumps(body or {}), "application/json")


def test_the_matrix_names_every_route(scene):
    def names(patterns):
        for pattern in patterns:
            if getattr(pattern, "namespace", None) != "admin":
                inner = getattr(pattern, "url_patterns", None)
                yield from names(inner) if inner else [pattern.name]

    paths = [request.format(**scene.ids).split()[1].split("?")[0] for request, _, _ in MATRIX]
    paths += [f"/account/{form}" for form in ACCOUNT_FORMS]
    unlisted = set(names(get_resolver().url_patterns)) - {resolve(path).url_name for path in paths}
    # Redirects, and the second method at one path.
    assert unlisted == {None, "api-root", "change_name", "list_requests"}


@pytest.mark.parametrize("role", ROLES)
def test_each_caller_gets_what_they_may_and_nothing_secret(scene, role):
    answers, wanted = {}, {}
    for request, body, statuses in MATRIX:
        response = ask(client_of(scene, role), request, body, **scene.ids)
        answers[request], wanted[request] = response.status_code, statuses[ROLES.index(role)]
        content = response.getvalue().decode()
        assert scene.seed not in content, request
        assert "{code}" in request or scene.ids["code"] not in content, request
        policy = response.headers["Content-Security-Policy"]
        assert "default-src 'self'" in policy
        assert "unsafe" not in policy
    assert answers == wanted


def test_nothing_changes_without_the_csrf_token(scene):
    client = client_of(scene, "racer", enforce_csrf_checks=True)
    changes = [(request, body) for request, body, _ in MATRIX if not request.startswith("GET")]
    for request, body in changes + [(f"POST /account/{form}", {}) for form in ACCOUNT_FORMS]:
        assert ask(client, request, body, **scene.ids).status_code == 403, request


def test_odd_input_is_refused_and_never_a_server_error(scene, settings):
    settings.RATE_LIMITS = False
    client = client_of(scene, "racer")
    for request, body, _ in MATRIX:
        if re.search(r"\{\w+}", request):
            for odd in ("0", "-1", "9" * 30, "%00", "%ff", "٣", "é" * 300):
                response = ask(client, request, body, **dict.fromkeys(scene.ids, odd))
                assert response.status_code < 500, (request, odd)
        for field in body or ():
            for odd in (None, 10**40, -1, "", "\0", "\ud800", "é" * 5000, [], {"a": 1}):
                response = ask(client, request, {**body, field: odd}, **scene.ids)
                assert response.status_code < 500, (request, field, odd)
                assert response.status_code == 200 or response.json()["detail"]
                client.force_login(scene.players["racer"])
