"""What a new visitor costs: `python -m bench door --against 3abaa9f --database sqlite`."""

import asyncio
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from bench.racers import Racer, Timings, learn_script, new_session
from bench.recording import DAILY, Request, chromium, open_a_table, record, start_the_daily
from bench.servers import Server, our_server, stock_pool, storage
from bench.traffic import RACE_SIZE, Crowd
from bench.visitors import RACING_MEANWHILE, RUSH, Visit, Visitor, first_visit, rush
from tests.support.site import ROOT

_RUSH_SECONDS = 10
_TURNS = 10
"""The versions take turns, so that a noisy moment costs them alike."""
_VISITS_A_TURN = 20
_RESULTS = 60


@dataclass
class Version:
    name: str
    checkout: Path
    requests: list[Request] = field(default_factory=list)
    """Chromium's, from the daily's page to its cards."""
    figures: dict[str, float] = field(default_factory=dict)


async def compare(database: str, against: str | None, arrivals: int, language: str) -> None:
    with ExitStack() as stack:
        versions = [Version("this checkout", ROOT)]
        if against:
            versions.append(Version(against, stack.enter_context(_checkout(against))))
        with ExitStack() as serving:
            servers = [serving.enter_context(_serve(database, each)) for each in versions]
            for version, server in zip(versions, servers, strict=True):
                await _record(version, server, language)
            await _time_requests(versions, servers)
        for version in versions if arrivals else ():
            with _serve(database, version) as server:
                await _time_a_rush(version, server, arrivals)
    _print_table(database, versions)


@contextmanager
def _checkout(path_or_commit: str) -> Iterator[Path]:
    if Path(path_or_commit).is_dir():
        yield Path(path_or_commit).resolve()
        return
    with tempfile.TemporaryDirectory() as folder:
        files = subprocess.check_output(["git", "archive", path_or_commit], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=files, check=True)
        yield Path(folder)


@contextmanager
def _serve(database: str, version: Version) -> Iterator[Server]:
    with storage(database) as env, our_server(env, checkout=version.checkout) as server:
        stock_pool(server, RACING_MEANWHILE // RACE_SIZE)
        yield server


async def _record(version: Version, server: Server, language: str) -> None:
    async with chromium() as browser:
        to_a_table = await record(browser, server.site.port, open_a_table, language)
        version.requests = await record(browser, server.site.port, start_the_daily, language)
    for start, requests in (("a solo game's link", to_a_table), ("the daily", version.requests)):
        [socket] = [each for each in requests if "upgrade" in each.headers]
        version.figures[f"Round trips from {start} to the cards"] = socket.trip
    version.figures["Requests from the daily to the cards"] = len(version.requests)


async def _time_requests(versions: list[Version], servers: list[Server]) -> None:
    readers = {server: Visitor(server.url) for server in servers}

    async def time_each(title: str, visit_for: Callable[[Version, Server], Visit]) -> None:
        visits = [visit_for(*each) for each in zip(versions, servers, strict=True)]
        for version, ms in zip(versions, await _cpu_ms(servers, visits), strict=True):
            version.figures[f"CPU ms of {title}"] = ms

    def whole_visit(version: Version, server: Server) -> Visit:
        async def come_and_go() -> None:
            await (await first_visit(server.url, version.requests)).leave()

        return come_and_go

    def page(path: str, cookie: dict[Server, str], version: Version, server: Server) -> Visit:
        first = version.requests[0]
        headers = first.headers | {"cookie": cookie.get(server, "")}
        return partial(readers[server].send, replace(first, path=path, headers=headers))

    await time_each("a new visitor", whole_visit)
    guests = {server: await _guest(server, plays=False) for server in servers}
    players = {server: await _guest(server, plays=True) for server in servers}
    for reader, cookie in (("signed out", {}), ("new guest", guests), ("in a game", players)):
        await time_each(f"the home page, {reader}", partial(page, "/", cookie))
        await time_each(f"the daily's page, {reader}", partial(page, "/daily", cookie))
    await time_each("a table's page", partial(page, "/play/box-kite", guests))
    await time_each("a game's rules", partial(page, "/rules/box-kite", guests))
    for server in servers:
        await _add_results(server)
    await time_each(f"the daily's page with {_RESULTS} results", partial(page, DAILY, {}))
    await time_each(f"a new visitor with {_RESULTS} results", whole_visit)
    await asyncio.gather(*(each.leave() for each in readers.values()))


async def _cpu_ms(servers: list[Server], visits: list[Visit]) -> list[float]:
    """The mean for each server, after one visit that warms it."""
    for visit in visits:
        await visit()
    spent = dict.fromkeys(servers, 0.0)
    for server, visit in [*zip(servers, visits, strict=True)] * _TURNS:
        before = server.cpu_seconds()
        for _ in range(_VISITS_A_TURN):
            await visit()
        spent[server] += server.cpu_seconds() - before
    return [1000 * seconds / (_TURNS * _VISITS_A_TURN) for seconds in spent.values()]


async def _guest(server: Server, *, plays: bool) -> str:
    """Their cookie."""
    async with new_session() as http:
        guest = await Racer(http, server.url, Timings()).sign_in()
        if plays:
            await guest.post("/daily/box-kite/attempt")
    return guest.cookie


async def _add_results(server: Server) -> None:
    async with new_session() as http:
        for moves in range(1, _RESULTS + 1):
            player = await Racer(http, server.url, Timings()).sign_in()
            attempt = (await player.post("/daily/box-kite/attempt"))["attempt"]
            await player.connect(f"/ws/attempts/{attempt}")
            await player.until_heard("board")
            learn_script(server, [player])
            await player.skip_ahead(1 + moves % 20)  # Too few for the check on pace.
            await player.send("resign", attempt=attempt)
            await player.until_heard("ended")


async def _time_a_rush(version: Version, server: Server, arrivals: int) -> None:
    visit = partial(first_visit, server.url, version.requests)
    async with new_session() as http:
        racing = Crowd(http, server)
        await racing.grow_to(RACING_MEANWHILE)
        await (await visit()).leave()
        outcome = await rush([visit] * arrivals, _RUSH_SECONDS * arrivals / RUSH, racing)
    version.figures |= {
        f"The wait of {arrivals} arrivals in s, p50": outcome.wait_p50_ms / 1000,
        f"The wait of {arrivals} arrivals in s, p99": outcome.wait_p99_ms / 1000,
        "Races' p99 ack meanwhile, ms": outcome.races.ack_p99_ms,
        "Visitors and moves that failed": outcome.errors + outcome.races.errors,
    }


def _print_table(database: str, versions: list[Version]) -> None:
    print(f"| {database} | {' | '.join(each.name for each in versions)} | Ratio |")
    print("|---" * (len(versions) + 2) + "|")
    for title in versions[0].figures:
        figures = [each.figures[title] for each in versions]
        ratio = f"{figures[0] / figures[-1]:.2f}" if figures[-1] else ""
        print(f"| {title} | {' | '.join(f'{each:.4g}' for each in figures)} | {ratio} |")
