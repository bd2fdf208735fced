"""A big screen hears the room and nothing else, and its link can be ended."""

import json
import re

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.clients import player_in, skip_countdown

GAME = "box-kite-sprint"
A_DAY = 24 * 3600


def switch_on(site, maker, room):
    """Returns the link's code, and the socket of a television that has signed nobody in."""
    code = maker.post(f"/rooms/{room}/screen")["code"]
    socket = site.guest(None).connect(f"/ws/screens/{code}")
    socket.until("room")
    return code, socket


def page(site, code):
    return site.guest(None).http.get(f"/tv/{code}")


def assert_ended(site, code, socket):
    assert socket.until("error")["code"] == "no_such_screen"
    with pytest.raises(ConnectionClosed) as closed:
        socket.hear()
    assert closed.value.rcvd.code == 4404
    assert page(site, code).status_code == 404


def test_it_gets_counts_and_no_cards_and_can_do_nothing(site):
    ann, bo = site.guest("Ann"), site.guest("Bo")
    room = ann.post("/rooms", variant=GAME, rounds=1, open_boards=True)["code"]
    anns, bos = ann.enter(room), bo.enter(room)
    players = site.sql("SELECT count(*) FROM players_player")
    code, screen = switch_on(site, bo, room)
    assert bo.post(f"/rooms/{room}/screen")["code"] == code
    assert page(site, f"{code[:4]}-{code[4:]}".lower()).status_code == 200
    assert site.sql("SELECT count(*) FROM players_player") == players
    assert [player["id"] for player in screen.room["players"]] == [ann.id, bo.id]

    for socket in (anns, bos):
        socket.send("ready")
    skip_countdown(site, anns, bos)
    for type, fields in {
        "watch": {"player": ann.id},
        "resign": {"attempt": anns.attempt},
        "settings": {"locked": True},
        "react": {"emoji": "👏"},
        **{type: {} for type in ("ready", "start", "enter", "leave", "sync", "still_playing")},
    }.items():
        screen.send(type, **fields)
        assert screen.until("error")["code"] == "screen_only_watches"
    line = site.solution(anns.attempt)
    screen.send("move", attempt=anns.attempt, n=1, move=line[0])
    assert screen.until("reject")["code"] == "not_playing_here"

    anns.play(line[:-1])
    screen.until("progress", lambda frame: frame["banked"][str(ann.id)] == 51)
    assert screen.room["race"]["waiting_since"] is None
    anns.play(line[-1:])
    bos.resign()
    assert player_in(screen.phase("results"), ann.id)["place"] == 1
    assert anns.phase("results")["race"]["seed"] not in json.dumps(screen.heard)
    assert {frame["type"] for frame in screen.heard} == {"room", "progress", "error", "reject"}


def test_a_locked_room_is_shown_without_its_code(site):
    ann = site.guest("Ann")
    room = ann.post("/rooms", variant=GAME)["code"]
    anns = ann.enter(room)
    code, screen = switch_on(site, ann, room)
    assert screen.room["code"] == room
    assert room in page(site, code).text
    anns.send("settings", locked=True)
    assert room not in json.dumps(screen.room_where(lambda room: room["settings"]["locked"]))
    assert room not in page(site, code).text
    assert "qr-code" not in page(site, code).text
    assert site.guest("Eve").request("POST", f"/rooms/{code}/join").status_code == 404
    assert site.guest(None).connect(f"/ws/screens/{room}").hear()["code"] == "no_such_screen"


def test_its_maker_ends_it_and_so_does_their_removal(site):
    ann, bo = site.guest("Ann"), site.guest("Bo")
    room = ann.post("/rooms", variant=GAME)["code"]
    anns, bos = ann.enter(room), bo.enter(room)
    kept, first = switch_on(site, ann, room), switch_on(site, bo, room)
    bo.post(f"/rooms/{room}/no-screen")
    assert_ended(site, *first)

    second = switch_on(site, bo, room)
    bos.send("leave")
    second[1].room_where(lambda room: room["left"])
    anns.send("remove", player=bo.id)
    assert_ended(site, *second)
    assert bo.request("POST", f"/rooms/{room}/screen").status_code == 403
    assert page(site, kept[0]).status_code == 200


def test_it_keeps_no_room_alive(site):
    ann = site.guest("Ann")
    _, screen = switch_on(site, ann, ann.post("/rooms", variant=GAME)["code"])
    site.skip(A_DAY + 60)
    assert screen.until("error")["code"] == "room_expired"


def test_in_a_club_it_lasts_from_week_to_week_until_its_maker_goes_or_the_link_is_new(site):
    ann, bo = site.guest("Ann"), site.guest("Bo")
    club = ann.post("/clubs", name="Ours", variant=GAME)["code"]
    bo.post(f"/clubs/{club}/join")
    room = ann.get(f"/clubs/{club}")["room"]
    for member in (ann, bo):
        member.post(f"/rooms/{room}/join")
    anns, bos = switch_on(site, ann, room), switch_on(site, bo, room)
    site.skip(7 * A_DAY)
    bos[1].room_where(lambda room: not room["players"])
    ann.post(f"/rooms/{room}/join")
    bos[1].room_where(lambda room: room["players"])
    seen = json.dumps(bos[1].heard) + page(site, bos[0]).text
    assert "Ours" in seen
    assert not re.search(f"{club}|{room}", seen)

    ann.post(f"/clubs/{club}/remove", player=bo.id)
    assert_ended(site, *bos)
    assert page(site, anns[0]).status_code == 200
    ann.post(f"/clubs/{club}/link")
    assert_ended(site, *anns)
