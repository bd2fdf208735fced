"""More connections than `select()` takes on Windows must not end anyone's game."""

import shutil
import signal
import socket
from contextlib import ExitStack, suppress

import httpx
import pytest

from solitaire_site.server.select_limit import MOST_CONNECTIONS
from tests.support.programs import wait_until
from tests.support.site import Site

REQUEST = b"GET /healthz HTTP/1.1\r\nHost: 127.0.0.1\r\n"


@pytest.fixture(scope="module")
def windows(tmp_path_factory, _shared_site):
    site = Site(tmp_path_factory.mktemp("windows"), module="tests.support.windows_manage")
    shutil.copytree(_shared_site.folder / "static", site.folder / "static")
    try:
        yield site.start()
    finally:
        site.stop(signal.SIGKILL)


def connect(site, lines):
    return lines.enter_context(socket.create_connection(("127.0.0.1", site.port), timeout=60))


def is_answered(line, text):
    with suppress(ConnectionError):
        line.sendall(text)
        return line.recv(4096).startswith(b"HTTP/1.1 ")
    return False


def test_idle_connections_give_way_to_new_visitors_and_games_go_on(windows):
    playing = windows.guest().solo(seed="windows")
    with ExitStack() as lines:
        for _ in range(600):
            assert is_answered(connect(windows, lines), REQUEST + b"\r\n")
        assert playing.play(["restart"])[0]["n"] == 1
    playing.close()


def test_with_none_idle_newcomers_are_refused_until_someone_leaves(windows):
    def serves():
        with suppress(httpx.TransportError):
            return httpx.get(f"{windows.url}/healthz").status_code == 200

    playing = windows.guest().solo(seed="windows")
    # The server says "100 Continue", and then waits for a body that does not come.
    unfinished = REQUEST + b"Content-Length: 1\r\nExpect: 100-continue\r\n\r\n"
    with ExitStack() as lines:
        let_in = sum(is_answered(connect(windows, lines), unfinished) for _ in range(600))
        assert let_in == MOST_CONNECTIONS - 1
        assert playing.play(["restart"])[0]["n"] == 1
    assert "Refused a connection" in windows.log
    wait_until(serves, "a free place")
    playing.close()


def test_other_systems_have_no_such_limit(site):
    with ExitStack() as lines:
        opened = [connect(site, lines) for _ in range(600)]
        assert all(is_answered(line, REQUEST + b"\r\n") for line in opened)
