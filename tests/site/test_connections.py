"""What one connection is allowed, under each server."""

import json
import re
import socket
import time
from contextlib import suppress

import httpx
import pytest
from django.conf import settings
from websockets.exceptions import ConnectionClosed

from tests.support.programs import wait_until

LARGEST_FRAME = 4096

TOO_LARGE = {"code": "body_too_large", "detail": "A request body is at most 65536 bytes."}


def long_game(site):
    """A solo socket whose board is far larger than any frame that a client may send."""
    guest = site.guest()
    playing = guest.solo()
    playing.play([site.solution(playing.attempt)[0], "undo"] * 1000)
    return guest, playing


def padded_ping(size):
    return json.dumps({"type": "ping"}).ljust(size)


def test_the_limit_on_frames_does_not_bind_the_server(unlimited_site):
    _, playing = long_game(unlimited_site)
    playing.send("sync")
    assert len(json.dumps(playing.until("board"))) > 2 * LARGEST_FRAME


@pytest.mark.parametrize("parts", [1, 2])
def test_a_frame_past_the_limit_closes_its_socket_as_too_big(site, parts):
    playing = site.guest().solo(seed="frames")
    playing.send("sync")
    playing.until("board")
    playing.websocket.send(padded_ping(LARGEST_FRAME))
    playing.until("pong")
    text = padded_ping(LARGEST_FRAME + 1)
    with suppress(ConnectionClosed):  # It may close before the empty frame that ends the parts.
        playing.websocket.send(text if parts == 1 else [text[:2000], text[2000:]])
    with pytest.raises(ConnectionClosed) as closed:
        playing.until("pong")
    assert closed.value.rcvd.code == 1009


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_at_the_limit_is_read(any_server, chunked):
    guest = any_server.guest()
    body = b'{"name": "Bo"}'.ljust(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
    body = iter([body[:5], body[5:]]) if chunked else body
    headers = {"X-CSRFToken": guest.http.cookies["csrftoken"]}
    assert guest.http.patch("/api/v1/me", content=body, headers=headers).json()["name"] == "Bo"


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_past_the_limit_is_refused(any_server, chunked):
    body = b" " * (settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1)
    answer = httpx.post(
        f"{any_server.url}/api/v1/guests", content=iter([body]) if chunked else body
    )
    assert answer.status_code == 413
    assert answer.json() == TOO_LARGE


@pytest.mark.parametrize(
    "rest",
    [
        b"Content-Length: 1000000000\r\n\r\n",
        b"Transfer-Encoding: chunked\r\n\r\n20000\r\n" + b" " * (2**16 + 1),
    ],
    ids=["announced", "chunked"],
)
def test_a_body_past_the_limit_is_refused_before_it_has_all_come(site, rest):
    with socket.create_connection(("127.0.0.1", site.port), timeout=60) as line:
        line.sendall(b"POST /api/v1/guests HTTP/1.1\r\nHost: 127.0.0.1\r\n" + rest)
        head, body = line.makefile("rb").read().split(b"\r\n\r\n")
    assert head.startswith(b"HTTP/1.1 413")
    assert json.loads(body) == TOO_LARGE


def test_a_client_that_never_reads_is_dropped_while_others_play_on(unlimited_site):
    site = unlimited_site
    guest, playing = long_game(site)
    deaf = guest.connect(f"/ws/attempts/{playing.attempt}", max_queue=1, close_timeout=0)
    dropped_before = site.log.count("is not reading")
    # Each of these is answered with the whole board.
    with suppress(ConnectionClosed):  # The drop may come before the last is sent.
        for _ in range(600):
            deaf.send("move", attempt=0, n=1, move="undo")
    wait_until(lambda: site.log.count("is not reading") > dropped_before, "the drop")
    with pytest.raises(ConnectionClosed):
        deaf.until("pong")
    assert playing.play(site.solution(playing.attempt)[:1])[0]["n"] == 2001


def test_a_text_frame_that_is_not_utf8_closes_its_socket_as_invalid(site):
    playing = site.guest().solo(seed="frames")
    playing.websocket.send(b'{"type": "ping", "pad": "\xff"}', text=True)
    with pytest.raises(ConnectionClosed) as closed:
        playing.until("pong")
    assert closed.value.rcvd.code == 1007


def test_a_static_file_is_the_same_each_time_and_compressed_only_on_request(any_server):
    page = httpx.get(any_server.url).text
    url = any_server.url + re.search(r'"(/static/[^"]+\.css)"', page)[1]
    answers = [
        httpx.get(url, headers={"Accept-Encoding": each}) for each in ["gzip", "identity"] * 2
    ]
    assert [each.headers.get("Content-Encoding") for each in answers] == ["gzip", None] * 2
    assert len({each.text for each in answers}) == 1
    assert "immutable" in answers[-1].headers["Cache-Control"]
    unchanged = {"If-None-Match": answers[0].headers["ETag"]}
    assert httpx.get(url, headers=unchanged).status_code == 304
    assert httpx.get(url, headers={"Range": "bytes=0-9", "Accept-Encoding": ""}).status_code == 206


class _SlowReader(socket.socket):
    def recv(self, size):
        time.sleep(1.5)
        return super().recv(size)


def test_a_client_that_is_slow_to_read_is_still_told_why_it_is_turned_away(site):
    with _SlowReader() as slow:
        slow.connect((site.host, site.port))
        refused = site.guest(None).connect("/ws/attempts/1", sock=slow)
        assert "Sign in first" in refused.until("error")["reason"]
        refused.close()
