import json
import random

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.clients import Guest, start_race

ROLES = ("spectator", "racer", "host")


def closing_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.until("nothing")
    assert socket.heard[-1]["type"] == "error"
    assert not any("piles" in frame for frame in socket.heard)
    return closed.value.rcvd.code


def refusal_of(socket, type, **fields):
    """The error that a frame earns, or None. A malformed frame behind it marks the end."""
    socket.send(type, **fields)
    socket.send("the end")
    first = socket.until("error")["reason"]
    if "the end" in first:
        return None
    socket.until("error")
    return first


@pytest.mark.parametrize(
    ("frame", "allowed"),
    [
        ({"type": "ready"}, {"racer", "host"}),
        ({"type": "react", "emoji": "👋"}, {"racer", "host"}),
        ({"type": "settings", "undo": False}, {"host"}),
        ({"type": "add_bot", "strength": "novice"}, {"host"}),
        ({"type": "remove", "player": "the third"}, {"host"}),
        ({"type": "start"}, {"host"}),
    ],
    ids=lambda value: value["type"] if isinstance(value, dict) else "",
)
def test_who_may_do_what_in_a_lobby(site, frame, allowed):
    host, racer, third = site.guest("Host"), site.guest("Racer"), site.guest("Third")
    code = host.post("/rooms", variant="box-kite")["code"]
    sockets = {"host": host.enter(code), "racer": racer.enter(code)}
    sockets["spectator"] = site.guest("Spectator").connect(f"/ws/rooms/{code}")
    third.enter(code)
    frame = frame | ({"player": third.id} if "player" in frame else {})
    assert {role for role in ROLES if not refusal_of(sockets[role], **frame)} == allowed


def test_nobody_touches_or_sees_a_rivals_attempt(site):
    host, racer, rival = site.guest("Host"), site.guest("Racer"), site.guest("Rival")
    hosts, racers, rivals = start_race(site, host, racer, rival)
    spectators = site.guest("Spectator").connect(f"/ws/rooms/{hosts.room['code']}")
    racers.resign()
    move = site.solution(rivals.attempt)[0]
    for socket in (spectators, hosts):
        assert "race is over may watch" in refusal_of(socket, "watch", player=rival.id)
    for socket in (spectators, racers, hosts):
        for type in ("resign", "pause", "resume"):
            assert "not yours" in refusal_of(socket, type, attempt=rivals.attempt)
        socket.send("move", attempt=rivals.attempt, n=1, move=move)
        assert "not yours" in socket.until("reject")["reason"]
    assert not any("piles" in frame for frame in spectators.heard)
    assert closing_code(host.connect(f"/ws/attempts/{rivals.attempt}")) == 4403
    assert rivals.play([move])[0]["n"] == 1


def test_the_door_turns_away_strangers_and_the_unwelcome(site):
    host, banned, removed = site.guest("Host"), site.guest("Banned"), site.guest("Removed")
    code = host.post("/rooms", variant="box-kite")["code"]
    room, hosts = f"/ws/rooms/{code}", host.enter(code)
    solo = f"/ws/attempts/{banned.post('/solo', variant='box-kite', seed='a')['attempt']}"
    site.sql("UPDATE players_player SET banned = true WHERE id = %s", banned.id)
    open_socket = removed.enter(code)
    hosts.send("remove", player=removed.id)
    assert closing_code(open_socket) == 4403

    stranger = site.guest(None)
    assert [closing_code(stranger.connect(path)) for path in (room, solo)] == [4401, 4401]
    assert [closing_code(banned.connect(path)) for path in (room, solo)] == [4403, 4403]
    assert closing_code(removed.connect(room)) == 4403
    assert closing_code(host.connect(solo)) == 4403
    for path in ("/ws/rooms/nowhere", "/ws/rooms/%00", f"/ws/attempts/{10**30}"):
        assert closing_code(host.connect(path)) == 4404
    assert not refusal_of(hosts, "settings", locked=True)
    assert closing_code(site.guest("Late").connect(room)) == 4403


def test_only_the_sites_whole_origin_may_open_a_socket(site):
    ann = site.guest("Ann")
    path = f"/ws/rooms/{ann.post('/rooms', variant='box-kite')['code']}"
    assert ann.connect(path, origin=site.url).until("room")
    other_port, other_scheme = f"http://127.0.0.1:{site.port + 1}", f"https://127.0.0.1:{site.port}"
    for origin in (
        other_port,
        other_scheme,
        "http://example.org",
        f"{site.url}.example.org",
        "null",
    ):
        with pytest.raises(InvalidStatus, match=r"HTTP 40[03]"):
            ann.connect(path, origin=origin)


def test_garbled_frames_get_an_answer_and_the_socket_stays_open(unlimited_site):
    site = unlimited_site
    socket, _ = start_race(site, site.guest("Ann"), site.guest("Bob"))
    chance = random.Random(1)
    values = [None, True, -1, 1.5, 10**40, "", "\0", "\ud800", "x" * 300, [], {}, socket.attempt]
    types = ["move", "pause", "settings", "add_bot", "remove", "react", "watch", "ready", 7]
    fields = ["attempt", "n", "move", "epoch", "player", "variant", "minutes", "emoji", "strength"]
    for frame in ("", "null", "[]", "{", "[" * 4000, b"\xff", '{"type": null}', '{"n": NaN}'):
        socket.websocket.send(frame)
        assert socket.until("error")["code"] in ("invalid_input", "binary_frame")
    for _ in range(400):
        frame = {field: chance.choice(values) for field in chance.sample(fields, 5)}
        socket.websocket.send(json.dumps({"type": chance.choice(types), **frame}))
    socket.send("the very end")
    socket.until("error", lambda error: "the very end" in error["reason"])
    assert socket.play(site.solution(socket.attempt)[:1])[0]["n"] == 1


def test_limits_sit_above_real_use_and_refuse_only_who_passes_them(site):
    crowd = [Guest(site.url, f"Player {number}") for number in range(60)]
    codes = [host.post("/rooms", variant="box-kite")["code"] for host in crowd[:2]]
    sockets = [guest.enter(codes[number % 2]) for number, guest in enumerate(crowd)]

    greedy, calm = crowd[0], crowd[1].solo(seed="a")
    room = f"/ws/rooms/{codes[0]}"
    sockets += [greedy.connect(room) for _ in range(19)]
    assert closing_code(greedy.connect(room)) == 4429

    flood = crowd[2].solo(seed="a")
    with pytest.raises(ConnectionClosed) as closed:  # noqa: PT012
        for _ in range(5000):
            flood.move("restart")
        flood.until("nothing")
    assert closed.value.rcvd.code == 4429

    answers = [greedy.request("POST", "/solo", variant="box-kite", seed="a") for _ in range(61)]
    assert answers[29].status_code == 200
    refusal = next(answer for answer in answers if answer.status_code == 429)
    assert "30 per minute" in refusal.json()["detail"]
    assert len(calm.play(["restart"] * 300)) == 300


def test_an_attempt_takes_ten_thousand_moves_and_can_still_be_resigned(unlimited_site):
    socket = unlimited_site.guest("Ann").solo(seed="a")
    for _ in range(10):
        socket.play(["restart"] * 1000)
    socket.move("restart")
    assert "at most 10000 moves" in socket.until("reject")["reason"]
    assert socket.resign()["state"] == "resigned"
