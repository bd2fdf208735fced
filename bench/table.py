"""The table's speed in Chromium with its CPU slowed four times: `python -m bench.table`."""

import argparse
import math
import shutil
import statistics
import time
from itertools import pairwise
from typing import Any
from urllib.parse import urlsplit

from playwright.sync_api import Browser, CDPSession, Page, sync_playwright

from bench.servers import our_server, storage
from games.engine.variants import VARIANTS
from tests.browser.conftest import DESKTOP, PHONE
from tests.browser.table_driver import TableDriver, split_move
from tests.browser.table_games import Solo

SLOWDOWN = 4
ROUND_TRIP_MS = 100
BETWEEN_MOVES_MS = 200
DRAG_SECONDS = 3
LEAST_REPORTED_MS = 16
"""Chromium times an input up to the frame that shows it, in steps of 8 ms from this."""

_TIME_INPUTS = """(least) => {
    window.slowInputs = {};
    new PerformanceObserver((list) => {
        for (const {interactionId: id, duration} of list.getEntries()) {
            if (id) slowInputs[id] = Math.max(slowInputs[id] ?? 0, duration);
        }
    }).observe({type: "event", durationThreshold: least});
    return performance.interactionCount;
}"""
_TIME_FRAMES = """() => {
    window.frameTimes = [];
    const note = (time) => frameTimes.push(time) && requestAnimationFrame(note);
    requestAnimationFrame(note);
}"""


def slow_down(page: Page) -> CDPSession:
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    return devtools


def cold_load(browser: Browser, url: str) -> str:
    """A first-time visitor, from the address to the cards."""
    page = browser.new_page(**_options(phone=True))
    sizes: list[int] = []
    hosts: set[str] = set()
    devtools = slow_down(page)
    devtools.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    page.on("request", lambda request: hosts.add(urlsplit(request.url).netloc))
    devtools.send("Network.enable")
    unlimited = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    devtools.send("Network.emulateNetworkConditions", {"latency": ROUND_TRIP_MS, **unlimited})
    seconds = []
    for visit in range(2):
        began = time.perf_counter()
        page.goto(f"{url}/play/box-kite", wait_until="commit")
        page.wait_for_selector("[data-card]")
        seconds.append(time.perf_counter() - began)
        if visit == 0:
            weight = f"{sum(sizes) / 1000:.0f} KB in {len(sizes)} requests"
    page.context.close()
    return (
        f"Cold table page: {weight}, headers included; {len(hosts) - 1} other hosts.\n"
        f"Cards shown at {ROUND_TRIP_MS} ms round trip: {seconds[0]:.2f} s cold, "
        f"{seconds[1]:.2f} s again."
    )


def input_to_paint(table: Any, moves: list[str], phone: bool) -> list[float]:
    """Each tap or click of a winning line: on the card, then on its pile."""
    page = table.page
    tap = page.touchscreen.tap if phone else page.mouse.click
    before = page.evaluate(_TIME_INPUTS, LEAST_REPORTED_MS)
    made = table.moves_made()
    for move in moves:
        source, target, count = split_move(move)
        draws = "stock" in (source, target)
        for point in table.aim("stock", "stock")[:1] if draws else table.aim(source, target, count):
            tap(*point)
            page.wait_for_timeout(BETWEEN_MOVES_MS / 2)
    assert table.moves_made() == made + len(moves)
    inputs = page.evaluate("performance.interactionCount") - before
    slow: list[float] = page.evaluate("Object.values(slowInputs)")
    return slow + [LEAST_REPORTED_MS] * (inputs - len(slow))


def drag_frames(table: Any, phone: bool) -> list[float]:
    """The gaps between frames while a card is swept in circles over the table."""
    page, size = table.page, table.page.viewport_size
    pile = next(name for name, cards in table.piles().items() if name[0] == "t" and cards)
    start = table.aim(pile, pile)[0]
    page.mouse.move(*start)
    table.touch("touchStart", start) if phone else page.mouse.down()
    page.evaluate(_TIME_FRAMES)
    began = time.perf_counter()
    while (seconds := time.perf_counter() - began) < DRAG_SECONDS:
        x = size["width"] * (0.5 + 0.4 * math.cos(4 * seconds))
        y = size["height"] * (0.45 + 0.3 * math.sin(4 * seconds))
        table.touch("touchMove", (x, y)) if phone else page.mouse.move(x, y)
    assert page.locator(".dragged").count()
    times: list[float] = page.evaluate("frameTimes")
    return [later - earlier for earlier, later in pairwise(times)]


def measure_play(browser: Browser, site: Any, slug: str, phone: bool, moves: int) -> str:
    game: Any = Solo(site, slug)
    line = game.line
    middle = len(line) // 3
    game.after(line[:middle])
    page = browser.new_page(**_options(phone))
    cookies = game.guest.http.cookies.items()
    page.context.add_cookies([{"name": k, "value": v, "url": site.url} for k, v in cookies])
    page.goto(f"{site.url}/attempts/{game.attempt}")
    table: Any = TableDriver(page).wait()
    table.toggle_preference("One tap plays")
    slow_down(page)
    paints = input_to_paint(table, line[middle : middle + moves], phone)
    gaps = drag_frames(table, phone)
    page.context.close()
    figures = (statistics.median(paints), _p95(paints), 1000 / statistics.mean(gaps), _p95(gaps))
    screen = "phone" if phone else "desktop"
    return f"| {slug} | {screen} | {len(paints)} | {' | '.join(f'{n:.0f}' for n in figures)} |"


def _options(phone: bool) -> dict[str, Any]:
    return {**PHONE, "device_scale_factor": 2} if phone else {**DESKTOP}


def _p95(values: list[float]) -> float:
    return statistics.quantiles(values, n=20, method="inclusive")[-1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=50, help="moves timed in each game")
    slugs = ["box-kite", "klondike", "double-aces-and-kings"]
    parser.add_argument("--variants", nargs="+", choices=VARIANTS, default=slugs)
    options = parser.parse_args()
    with storage("sqlite") as env, our_server(env) as server, sync_playwright() as playwright:
        for slug in {"box-kite", *options.variants}:
            server.site.guest().post("/solo", variant=slug)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        print(cold_load(browser, server.url), end="\n\n")
        print("| Variant | Screen | Inputs | To paint, median ms | p95 | Drag fps | p95 frame ms |")
        print("|---|---|---|---|---|---|---|")
        for slug in options.variants:
            for phone in (True, False):
                print(measure_play(browser, server.site, slug, phone, options.moves), flush=True)


if __name__ == "__main__":
    main()
