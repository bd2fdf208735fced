"""A player as a program would be one: over HTTP and a real websocket."""

import json
import ssl
import time
from contextlib import ExitStack

import httpx
from websockets.sync.client import connect

PATIENCE_SECONDS = 60
SECONDS_A_MOVE = 1 / 6
"""Slow enough for the pace check, which leaves a game of under `_CHECKED_MOVES` alone."""
_CHECKED_MOVES = 30


class Guest:
    """With `name` None, a visitor who has not signed in. With `site`, moves take its time."""

    def __init__(self, url, name, headers=None, site=None):
        self.url, self.name, self.headers, self.site = url, name, headers or {}, site
        if url.startswith("https:"):  # There Django insists on it, and a browser always sends it.
            headers = self.headers = {"Origin": url, **self.headers}
        # Loading certificates, which plain HTTP does not need, is most of a client's cost.
        self.http = httpx.Client(base_url=url, timeout=60, headers=headers, verify=False)
        self.get("/me")
        if name is not None:
            self.id = self.post("/guests", name=name)["id"]

    def request(self, method, path, **body):
        csrf = {"X-CSRFToken": self.http.cookies.get("csrftoken", "")}
        body = None if method == "GET" else body
        return self.http.request(method, f"/api/v1{path}", json=body, headers=csrf)

    def get(self, path):
        return _successful(self.request("GET", path))

    def post(self, path, **body):
        return _successful(self.request("POST", path, **body))

    def connect(self, path, url=None, **options):
        """`url` names another process of the same site."""
        cookie = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        address = (url or self.url).replace("http", "ws", 1) + path
        headers = {"Cookie": cookie, **self.headers}
        return Socket(address, self.site, additional_headers=headers, **options)

    def enter(self, code, url=None):
        """Join a room and wait until the seat is connected."""
        self.post(f"/rooms/{code}/join")
        socket = self.connect(f"/ws/rooms/{code}", url)
        socket.until("room", lambda room: player_in(room, self.id).get("connected"))
        return socket

    def solo(self, variant="box-kite", **options):
        """Start a solo game and wait for its board."""
        attempt = self.post("/solo", variant=variant, **options)["attempt"]
        socket = self.connect(f"/ws/attempts/{attempt}")
        socket.until("board")
        return socket


class Socket:
    def __init__(self, address, site=None, **options):
        self._site, self._closing = site, ExitStack()
        # A socket left open would ping from its own thread, drawing on `random` during later tests.
        options = {"proxy": None, "max_queue": None, "open_timeout": 60, **options}
        options.setdefault("ping_interval", None)
        if address.startswith("wss:"):
            # The client reads and writes from two threads. TLS 1.3 sends a ticket just as the
            # request is written, and one connection in seventy then hung on a busy machine.
            options["ssl"] = ssl.create_default_context()
            options["ssl"].maximum_version = ssl.TLSVersion.TLSv1_2
        self.websocket = self._closing.enter_context(connect(address, **options))
        self.heard = []
        self.board = self.room = self._began_at = None
        self.n = 0

    def send(self, type, **fields):
        self.websocket.send(json.dumps({"type": type, **fields}))

    def hear(self, seconds=PATIENCE_SECONDS):
        frame = json.loads(self.websocket.recv(seconds))
        self.heard.append(frame)
        if frame["type"] == "board":
            self.board, self.n = frame, frame["n"]
            self._began_at = self._site and self._site.now() - frame["elapsed_ms"] / 1000
        elif frame["type"] == "room":
            self.room = frame
        return frame

    def until(self, type, condition=lambda frame: True):
        """The next frame of that type which meets the condition."""
        give_up_at = time.monotonic() + PATIENCE_SECONDS
        try:
            while True:
                frame = self.hear(give_up_at - time.monotonic())
                if frame["type"] == type and condition(frame):
                    return frame
        except TimeoutError:
            raise TimeoutError(f"No such {type} frame; last heard {self.heard[-3:]}") from None

    def room_where(self, condition):
        """The room's present state if it meets the condition, else the next that does."""
        return self.room if self.room and condition(self.room) else self.until("room", condition)

    def phase(self, phase):
        return self.room_where(lambda room: room["phase"] == phase)

    @property
    def attempt(self):
        return self.board["attempt"]

    def move(self, move, n=None, **fields):
        """Send the next move, without waiting."""
        self.n = self.n + 1 if n is None else n
        self.send("move", attempt=self.attempt, n=self.n, move=move, **fields)

    def play(self, moves):
        """Send moves and return their acks. The site's clock moves on if they would be too fast."""
        if self._site and (made := self.n + len(moves)) >= _CHECKED_MOVES:
            self._site.skip(max(self._began_at + made * SECONDS_A_MOVE - self._site.now(), 0))
        for move in moves:
            self.move(move)
        acks = []
        while len(acks) < len(moves):
            frame = self.hear()
            assert frame["type"] != "reject", frame
            acks += [frame] if frame["type"] == "ack" else []
        return acks

    def resign(self):
        self.send("resign", attempt=self.attempt)
        return self.until("ended")

    def close(self):
        self._closing.close()


def player_in(room, player_id):
    return next((player for player in room["players"] if player["id"] == player_id), {})


def start_race(site, *guests, variant="box-kite", urls=None, **settings):
    """Race the guests, the first as host; returns their sockets once each has its board."""
    code = guests[0].post("/rooms", variant=variant, **settings)["code"]
    urls = urls or [None] * len(guests)
    sockets = [guest.enter(code, url) for guest, url in zip(guests, urls, strict=True)]
    sockets[0].send("start")
    skip_countdown(site, *sockets)
    return sockets


def skip_countdown(site, *sockets):
    room = sockets[0].until("room", lambda room: room["phase"] in ("countdown", "racing"))
    site.skip(max(room["race"]["starts_at"] / 1000 - site.now(), 0))
    for socket in sockets:
        socket.until("board")


def _successful(response):
    assert response.is_success, f"{response.status_code}: {response.text[:500]}"
    return response.json()
