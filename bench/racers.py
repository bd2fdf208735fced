"""Racers for load: real sign-in, real websockets, legal moves."""

import asyncio
import random
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import aiohttp
import orjson

from bench.servers import SLUGS, Server
from games.engine.game import Game
from games.engine.moves import parse_move
from games.engine.shuffle import deal_cards
from games.engine.variants import VARIANTS

Frame = dict[str, Any]
Script = list[tuple[str, int]]
"""Moves that can be played round and round, each with the cards banked after it."""

_CSRF_TOKEN = "bench" * 6 + "00"


@dataclass
class Timings:
    acks: list[float] = field(default_factory=list)
    progress: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)


class Racer:
    def __init__(self, http: aiohttp.ClientSession, url: str, timings: Timings) -> None:
        self.http, self.url, self.timings = http, url, timings
        self.id = self.attempt = self.n = 0
        self.path = ""
        self.script: Script = []
        self.rivals: dict[str, Racer] = {}
        """Set on one racer of each race, who times how long the others' progress takes."""
        self.latest: dict[str, Frame] = {}
        self.board_at = 0.0
        self.cookie = f"csrftoken={_CSRF_TOKEN}"
        self._unacknowledged: deque[float] = deque()
        self._unseen: deque[tuple[float, int]] = deque(maxlen=100)
        self._heard = asyncio.Event()

    async def get(self, path: str) -> Any:
        return orjson.loads(await self._request("GET", f"/api/v1{path}"))

    async def post(self, path: str, **body: object) -> Any:
        return orjson.loads(await self._request("POST", f"/api/v1{path}", json=body))

    async def submit(self, path: str, **form: str) -> None:
        await self._request("POST", path, data=form, allow_redirects=False)

    async def _request(self, method: str, path: str, **options: Any) -> bytes:
        headers = {"Cookie": self.cookie, "X-CSRFToken": _CSRF_TOKEN}
        async with self.http.request(method, self.url + path, headers=headers, **options) as answer:
            answer.raise_for_status()
            if session := answer.cookies.get("sessionid"):
                self.cookie = f"csrftoken={_CSRF_TOKEN}; sessionid={session.value}"
            return await answer.read()

    async def sign_in(self) -> "Racer":
        self.id = (await self.post("/guests"))["id"]
        return self

    async def connect(self, path: str) -> None:
        self.path, self.latest = path, {}
        self.socket = await self.http.ws_connect(self.url + path, headers={"Cookie": self.cookie})
        self._listening = asyncio.create_task(self._listen())

    async def send(self, type: str, **fields: object) -> None:
        await self.socket.send_frame(orjson.dumps({"type": type, **fields}), aiohttp.WSMsgType.TEXT)

    async def until(self, condition: Callable[[], object]) -> None:
        async with asyncio.timeout(90):
            while not condition():
                self._heard.clear()
                await self._heard.wait()

    async def until_heard(self, type: str, **fields: object) -> None:
        await self.until(
            lambda: type in self.latest and fields.items() <= self.latest[type].items()
        )

    async def caught_up(self) -> None:
        await self.until(lambda: not self._unacknowledged)

    async def move(self, due: float) -> None:
        """Latency counts from when the move was due, so a slow client cannot hide a slow server."""
        move, banked = self.script[self.n % len(self.script)]
        if banked != self.script[(self.n - 1) % len(self.script)][1]:
            self._unseen.append((due, banked))
        self.n += 1
        self._unacknowledged.append(due)
        await self.send("move", attempt=self.attempt, n=self.n, move=move)

    async def skip_ahead(self, moves: int) -> None:
        for _ in range(moves):
            await self.move(time.perf_counter())
        await self.caught_up()
        self._unseen.clear()

    async def _listen(self) -> None:
        async for message in self.socket:
            if message.type != aiohttp.WSMsgType.TEXT:
                break
            frame, now = orjson.loads(message.data), time.perf_counter()
            kind = frame["type"]
            if kind == "ack":
                self.timings.acks.append(now - self._unacknowledged.popleft())
            elif kind == "progress":
                for player, rival in self.rivals.items():
                    rival._seen_with(frame["banked"][player], now)
            elif kind in ("reject", "error"):
                self.timings.errors.append(frame["reason"])
            elif kind == "board":
                self.attempt, self.n, self.board_at = frame["attempt"], frame["n"], now
            self.latest[kind] = frame
            self._heard.set()

    def _seen_with(self, banked: int, now: float) -> None:
        counts = [count for _, count in self._unseen]
        for _ in range(counts.index(banked) + 1 if banked in counts else 0):
            self.timings.progress.append(now - self._unseen.popleft()[0])


def new_session() -> aiohttp.ClientSession:
    connector = aiohttp.TCPConnector(limit=0)
    return aiohttp.ClientSession(connector=connector, cookie_jar=aiohttp.DummyCookieJar())


@lru_cache(maxsize=64)
def script_for(slug: str, seed: str, line: tuple[str, ...]) -> Script:
    """A winning line with a restart in place of its last move."""
    variant = VARIANTS[slug]
    game, script = Game(variant, deal_cards(variant, seed)), []
    for move in (*line[:-1], "restart"):
        game.play(parse_move(variant, move))
        script.append((move, game.banked))
    return script


def learn_script(server: Server, racers: list[Racer]) -> None:
    attempt = racers[0].attempt
    query = """SELECT d.slug, seed FROM deals_deal d
        JOIN attempts_attempt a ON a.deal_id = d.id WHERE a.id = %s"""
    [(slug, seed)] = server.site.sql(query, attempt)
    script = script_for(slug, seed, tuple(server.site.solution(attempt)))
    for racer in racers:
        racer.script = script


async def gather_in_room(racers: list[Racer]) -> None:
    host = racers[0]
    code = (await host.post("/rooms", variant=random.choice(SLUGS), minutes=60))["code"]
    for racer in racers:
        await racer.post(f"/rooms/{code}/join")
        await racer.connect(f"/ws/rooms/{code}")


async def start_race(server: Server, racers: list[Racer]) -> None:
    """Get ready, and wait for the boards of the room's next race."""
    for racer in racers:
        await racer.until_heard("room")
    for racer in racers:
        racer.latest.pop("board", None)
        await racer.send("ready")
    await wait_for_boards(server, racers)


async def wait_for_boards(server: Server, racers: list[Racer]) -> None:
    for racer in racers:
        await racer.until_heard("board")
    learn_script(server, racers)
    racers[0].rivals = {str(rival.id): rival for rival in racers[1:]}


async def resign_all(racers: list[Racer]) -> None:
    for racer in racers:
        await racer.send("resign", attempt=racer.attempt)
    for racer in racers:
        await racer.until_heard("room", phase="results")
