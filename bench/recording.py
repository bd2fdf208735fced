"""What Chromium asks of a site on a first visit, as the server would receive it."""

import asyncio
import itertools
import re
import shutil
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

from playwright.async_api import Browser, Page, async_playwright

_DELAY_SECONDS = 0.4
"""Of each answer. It is long enough to tell the requests that waited for one from the rest."""
_ZONE = "Europe/Paris"
"""Not the server's, as few visitors' is."""


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    headers: dict[str, str]
    body: bytes = b""
    trip: int = 1
    """One more than that of the last answer before it. Those of one trip go out together."""


PRACTICE_DECLINED = "if (location.host) document.cookie = 'offered=box-kite; path=/'"
"""Or a new visitor's table would wait for an answer to the offer."""

DAILY = "/daily?variant=box-kite"
"""Named, as versions differ in which game they open on."""

Journey = Callable[[Page, str], Awaitable[None]]


async def start_the_daily(page: Page, url: str) -> None:
    await page.add_init_script(PRACTICE_DECLINED)
    await page.goto(f"{url}{DAILY}")
    await page.fill("[name=name]", "Ann")
    await page.press("[name=name]", "Enter")
    await page.wait_for_selector("[data-card]")


async def open_a_table(page: Page, url: str) -> None:
    await page.add_init_script(PRACTICE_DECLINED)
    await page.goto(f"{url}/play/box-kite")
    await page.wait_for_selector("[data-card]")


@asynccontextmanager
async def chromium() -> AsyncIterator[Browser]:
    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(executable_path=shutil.which("chromium"))


async def record(browser: Browser, port: int, journey: Journey, language: str) -> list[Request]:
    """Through a relay, which sees the browser's own requests too, and none that its cache took."""
    relay = _Relay(port)
    async with await asyncio.start_server(relay.connect, "127.0.0.1") as listener:
        page = await browser.new_page(timezone_id=_ZONE, locale=language)
        await journey(page, f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}")
        await page.wait_for_timeout(1000 * _DELAY_SECONDS)
        await page.context.close()
    return relay.requests


def by_trip(requests: list[Request]) -> list[list[Request]]:
    return [list(together) for _, together in itertools.groupby(requests, lambda each: each.trip)]


class _Relay:
    def __init__(self, port: int) -> None:
        self.requests: list[Request] = []
        self._port = port
        self._trips_done = 0

    async def connect(self, browser: asyncio.StreamReader, back: asyncio.StreamWriter) -> None:
        server, onward = await asyncio.open_connection("127.0.0.1", self._port)
        answers = asyncio.create_task(_copy(server, back))
        with suppress(asyncio.IncompleteReadError, ConnectionError):
            while True:
                head = await browser.readuntil(b"\r\n\r\n")
                method, path, _ = head.decode().split(" ", 2)
                lines = re.findall(r"\n([\w-]+): (.*)\r", head.decode())
                headers = {name.lower(): value for name, value in lines}
                body = await browser.readexactly(int(headers.get("content-length", 0)))
                self.requests.append(Request(method, path, headers, body, self._trips_done + 1))
                trip = self.requests[-1].trip
                await asyncio.sleep(_DELAY_SECONDS)
                self._trips_done = max(self._trips_done, trip)
                onward.write(head + body)
                if "upgrade" in headers:
                    await _copy(browser, onward)
        onward.close()
        await answers
        back.close()


async def _copy(source: asyncio.StreamReader, target: asyncio.StreamWriter) -> None:
    with suppress(ConnectionError):
        while data := await source.read(65536):
            target.write(data)
