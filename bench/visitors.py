"""Simulated visitors, and a crowd of them in a process of its own, where it stalls no racer."""

import asyncio
import re
import sys
import time
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from typing import Any

import aiohttp
import uvloop

from bench.recording import Request, by_trip
from bench.traffic import Crowd, Load, percentile_ms
from games.runtime.subprocesses import SPAWN

Visit = Callable[[], Awaitable[Any]]

RUSH = 1000
RACING_MEANWHILE = 200
_CONNECTIONS_A_BROWSER = 6
_OWN_TO_A_CONNECTION = re.compile("host|cookie|content-length|sec-websocket-.*")


class Visitor:
    """Repeats recorded requests, with connections, cookies and an attempt of its own."""

    def __init__(self, url: str) -> None:
        self.url = url
        self.cookies: dict[str, str] = {}
        self._attempt = 0
        self._http = aiohttp.ClientSession(
            url,
            connector=aiohttp.TCPConnector(limit=_CONNECTIONS_A_BROWSER),
            cookie_jar=aiohttp.DummyCookieJar(),
            auto_decompress=False,
        )

    async def follow(self, requests: list[Request]) -> "Visitor":
        for together in by_trip(requests):
            await asyncio.gather(*map(self.send, together))
        return self

    async def send(self, request: Request) -> None:
        path = re.sub(r"(?<=/attempts/)\d+", str(self._attempt), request.path)
        headers = self._headers(request)
        if "upgrade" in headers:
            self._socket = await self._http.ws_connect(path, headers=headers)
            while (await self._socket.receive_json())["type"] != "board":
                pass
            self._answering_pings = asyncio.create_task(self._listen())
            return
        async with self._http.request(
            request.method, path, headers=headers, data=request.body or None, raise_for_status=True
        ) as answer:
            self.cookies |= {name: cookie.value for name, cookie in answer.cookies.items()}
            if started := re.match(rb'{"attempt": ?(\d+)', await answer.read()):
                self._attempt = int(started[1])

    async def leave(self) -> None:
        await self._http.close()

    async def _listen(self) -> None:
        async for _ in self._socket:
            pass

    def _headers(self, request: Request) -> dict[str, str]:
        recorded = request.headers
        headers = {k: v for k, v in recorded.items() if not _OWN_TO_A_CONNECTION.fullmatch(k)}
        # Those that scripts set are as recorded, and those that the server set are this visitor's.
        cookies = re.findall(r"(\w+)=([^;]*)", recorded.get("cookie", ""))
        if cookies:
            headers["cookie"] = "; ".join(f"{k}={self.cookies.get(k, v)}" for k, v in cookies)
        if "x-csrftoken" in headers:
            headers["x-csrftoken"] = self.cookies["csrftoken"]
        if "origin" in headers:
            headers["origin"] = self.url
        return headers


async def first_visit(url: str, requests: list[Request]) -> Visitor:
    return await Visitor(url).follow(requests)


async def reconnect(url: str, cookie: str, path: str) -> Visitor:
    return await first_visit(
        url, [Request("GET", path, {"cookie": cookie, "upgrade": "websocket"})]
    )


@dataclass(frozen=True)
class Rush:
    wait_p50_ms: float
    wait_p99_ms: float
    errors: int
    races: Load

    def __str__(self) -> str:
        return (
            f"Wait for the board p50 {self.wait_p50_ms:.0f} ms, p99 {self.wait_p99_ms:.0f} ms; "
            f"errors {self.errors}. Races meanwhile:\n{self.races}"
        )


async def rush(visits: Sequence[Visit], seconds: float, racing: Crowd) -> Rush:
    """The visits begin evenly over `seconds`, while the crowd races."""
    with ProcessPoolExecutor(1, SPAWN) as elsewhere:
        arriving = asyncio.wrap_future(elsewhere.submit(_arrive, visits, seconds))
        load = await racing.play(180, until=arriving)
        waits = await arriving
    return Rush(
        percentile_ms(waits, 0.5), percentile_ms(waits, 0.99), len(visits) - len(waits), load
    )


def _arrive(visits: Sequence[Visit], seconds: float) -> list[float]:
    """The wait of each who got a board, from when they were due. All stay to the end."""

    async def one(visit: Visit, due: float) -> tuple[float, Visitor]:
        await asyncio.sleep(due - time.perf_counter())
        visitor = await visit()
        return time.perf_counter() - due, visitor

    async def everyone() -> list[float]:
        began, gap = time.perf_counter(), seconds / len(visits)
        arrivals = (one(visit, began + number * gap) for number, visit in enumerate(visits))
        outcomes = await asyncio.gather(*arrivals, return_exceptions=True)
        for failure in {repr(each) for each in outcomes if not isinstance(each, tuple)}:
            print("A visit failed:", failure, file=sys.stderr)
        served = [each for each in outcomes if isinstance(each, tuple)]
        await asyncio.gather(*(visitor.leave() for _, visitor in served))
        return [wait for wait, _ in served]

    return uvloop.run(everyone())
