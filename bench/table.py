"""The table's speed in Chromium with its CPU slowed four times: `python -m bench.table`."""

import argparse
import math
import shutil
import statistics
import time
from collections.abc import Iterable
from itertools import pairwise
from typing import Any
from urllib.parse import urlsplit

import psutil
from playwright.sync_api import Browser, CDPSession, Page, sync_playwright

from bench.recording import PRACTICE_DECLINED
from bench.servers import our_server, stock_pool, storage
from bench.table_games import Seat, deal_worker_paused, gestures, race, solo
from games.engine.variants import VARIANTS
from tests.browser.conftest import DESKTOP, PHONE
from tests.browser.table_driver import TableDriver, split_move

Point = tuple[float, float]

SCREENS = ("phone", "desktop")
SLOWDOWN = 4
ROUND_TRIP_MS = 100
LONGER_BY_MS = 900
BETWEEN_TAPS_MS = 100
DRAG_SECONDS = 3
MOVES_LEFT_FOR_THE_DRAG = 15
STOPPED_MS = 50
"""Of CPU time stolen around one input. A shared host stops a machine for 100 ms at a time."""
LEAST_REPORTED_MS = 16
"""Chromium times an input up to the frame that shows it, in steps of 8 ms from this."""

_TIME_INPUTS = """(least) => {
    window.inputs = [];
    new PerformanceObserver((list) => {
        for (const {interactionId, startTime, duration} of list.getEntries()) {
            const input = interactionId && inputs.findLast(({at}) => at <= startTime);
            if (input) input.paint = Math.max(input.paint, duration);
        }
    }).observe({type: "event", durationThreshold: least});
    addEventListener("pointerdown", ({timeStamp: at}) => inputs.push({at, paint: least}), true);
    // An urgent task posted as a frame begins runs once the main thread has finished with it.
    addEventListener("pointerup", () => {
        const input = inputs.at(-1);
        const note = () => { input.main = performance.now() - input.at; };
        requestAnimationFrame(() => scheduler.postTask(note, {priority: "user-blocking"}));
    }, true);
}"""
_TIME_CARDS = """window.cardsShown = new Promise((resolve) => {
    new MutationObserver((_, observer) => {
        if (!document.querySelector("[data-card]")) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
    }).observe(document, {childList: true, subtree: true});
})"""
_LONE_BOX = """<meta name="viewport" content="width=device-width">
<div style="width: 100px; height: 140px; background: red; touch-action: none"
    onpointerup="this.style.background = this.style.background === 'red' ? 'blue' : 'red'">"""
_TIME_FRAMES = """() => {
    window.frameTimes = [];
    const note = (time) => frameTimes.push(time) && requestAnimationFrame(note);
    requestAnimationFrame(note);
}"""


def slow_down(page: Page) -> CDPSession:
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    return devtools


def cold_load(browser: Browser, url: str, language: str) -> str:
    """Round trips are counted by how much later the cards show when each takes longer."""
    quick, weight = _visit_twice(browser, url, language, ROUND_TRIP_MS)
    slow, _ = _visit_twice(browser, url, language, ROUND_TRIP_MS + LONGER_BY_MS)
    cold, again = (
        f"{quick[visit] / 1000:.2f} s and {(slow[visit] - quick[visit]) / LONGER_BY_MS:.1f} trips"
        for visit in range(2)
    )
    return f"Table in {language}: {weight}. At {ROUND_TRIP_MS} ms: {cold} cold, {again} again."


def _visit_twice(
    browser: Browser, url: str, language: str, latency_ms: int
) -> tuple[list[float], str]:
    """A first-time visitor: the time from the address to the cards, and the page's weight."""
    page = browser.new_page(**_options(phone=True), locale=language)
    sizes: list[int] = []
    hosts: set[str] = set()
    devtools = slow_down(page)
    devtools.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    page.on("request", lambda request: hosts.add(urlsplit(request.url).netloc))
    devtools.send("Network.enable")
    unlimited = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    devtools.send("Network.emulateNetworkConditions", {"latency": latency_ms, **unlimited})
    page.add_init_script(_TIME_CARDS)
    page.add_init_script(PRACTICE_DECLINED)
    times = []
    for visit in range(2):
        page.goto(f"{url}/play/box-kite", wait_until="commit")
        times.append(page.evaluate("cardsShown"))
        if visit == 0:
            weight = f"{sum(sizes) / 1000:.0f} KB in {len(sizes)} requests to {len(hosts)} host"
    page.context.close()
    return times, weight


def time_taps(page: Page, phone: bool, turns: Iterable[list[Point]]) -> str:
    """Cells for the inputs' number, their time to paint, and the main thread's share of it.
    An input during which the host stopped this machine is counted apart."""
    tap = page.touchscreen.tap if phone else page.mouse.click
    page.evaluate(_TIME_INPUTS, LEAST_REPORTED_MS)
    undisturbed = []
    for points in turns:
        # Aiming lays the page out and lands its cards, which is no part of the next tap's work.
        page.wait_for_timeout(BETWEEN_TAPS_MS)
        for point in points:
            stolen = _stolen_ms()
            tap(*point)
            page.wait_for_timeout(BETWEEN_TAPS_MS)
            undisturbed.append(_stolen_ms() - stolen < STOPPED_MS)
    inputs = page.evaluate("inputs")
    kept = [each for each, keep in zip(inputs, undisturbed, strict=True) if keep]
    paint, main = (_spread([each[name] for each in kept]) for name in ("paint", "main"))
    with_all = _p95([each["paint"] for each in inputs])
    return f"{len(kept)} of {len(inputs)} | {paint} | {with_all:.0f} | {main}"


def _stolen_ms() -> float:
    return 1000 * getattr(psutil.cpu_times(), "steal", 0.0)  # Only Linux tells.


def aim(table: Any, move: str) -> list[Point]:
    """The taps of a move: on the card, then on its pile."""
    if move == "undo":
        box = table.page.get_by_role("button", name="Undo").last.bounding_box()
        return [(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)]
    source, target, count = split_move(move)
    draws = "stock" in (source, target)
    return list(table.aim("stock", "stock")[:1] if draws else table.aim(source, target, count))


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


def measure_floor(browser: Browser, phone: bool, moves: int) -> str:
    """What this machine takes over a page that does next to nothing."""
    page = browser.new_page(**_options(phone))
    page.set_content(_LONE_BOX)
    slow_down(page)
    taps = time_taps(page, phone, [[(50, 50), (50, 50)]] * moves)
    page.context.close()
    return f"| one box, no table | {_screen(phone)} | {taps} | | |"


def measure_play(browser: Browser, url: str, seat: Seat, phone: bool, moves: int) -> str:
    page = browser.new_page(**_options(phone))
    cookies = seat.guest.http.cookies.items()
    page.context.add_cookies([{"name": k, "value": v, "url": url} for k, v in cookies])
    page.goto(url + seat.path)
    table: Any = TableDriver(page).wait()
    table.toggle_preference("One tap plays")
    slow_down(page)
    timed = seat.moves[:-MOVES_LEFT_FOR_THE_DRAG][:moves]
    taps = time_taps(page, phone, (aim(table, move) for move in timed))
    assert table.moves_made() == seat.made + len(timed) * seat.gesture_length
    gaps = drag_frames(table, phone)
    page.context.close()
    return f"{_screen(phone)} | {taps} | {1000 / statistics.mean(gaps):.0f} | {_p95(gaps):.0f}"


def _screen(phone: bool) -> str:
    return "phone" if phone else "desktop"


def _spread(values: list[float]) -> str:
    return f"{statistics.median(values):.0f} | {_p95(values):.0f}"


def _options(phone: bool) -> dict[str, Any]:
    return {**PHONE, "device_scale_factor": 2} if phone else {**DESKTOP}


def _p95(values: list[float]) -> float:
    return statistics.quantiles(values, n=20, method="inclusive")[-1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=50, help="moves timed in each game")
    slugs = ["box-kite", "klondike", "double-aces-and-kings"]
    slugs += ["box-kite-sprint", "deuces-and-queens-sprint", "freecell"]
    parser.add_argument("--variants", nargs="*", choices=VARIANTS, default=slugs)
    parser.add_argument("--races", nargs="*", choices=VARIANTS, default=slugs[:1])
    parser.add_argument("--screens", nargs="*", choices=SCREENS, default=SCREENS)
    options = parser.parse_args()
    games = [(slug, solo, slug) for slug in options.variants]
    games += [(f"{slug}, a race of 4", race, slug) for slug in options.races]
    games += [("a gesture of 8 cards, and its Undo", gestures, "deuces-and-queens")]
    phones = [screen == "phone" for screen in options.screens]
    with storage("sqlite") as env, our_server(env) as server, sync_playwright() as playwright:
        stock_pool(server, races=4)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        with deal_worker_paused(server):
            for language in ("en", "de", "fr", "zh"):
                print(cold_load(browser, server.url, language), end="\n\n")
        print(
            "| Variant | Screen | Undisturbed inputs | To paint, median ms | p95 | p95 of all"
            " | Main thread, median ms | p95 | Drag fps | p95 frame ms |"
        )
        print("|---" * 10 + "|")
        for phone in phones:
            with deal_worker_paused(server):
                print(measure_floor(browser, phone, options.moves), flush=True)
        for title, game, slug in games:
            for phone in phones:
                with game(server, slug) as seat, deal_worker_paused(server):
                    cells = measure_play(browser, server.url, seat, phone, options.moves)
                print(f"| {title} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
