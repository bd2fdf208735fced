"""Memory with 2,000 racers; then 1,000 people starting the daily, and 1,000 reconnecting."""

import asyncio
import time
from concurrent.futures import Executor, ProcessPoolExecutor

from bench.racers import Racer, Timings, new_session
from bench.servers import our_server, stock_pool, storage
from bench.traffic import RACE_SIZE, Crowd, percentile_ms
from bench.visitors import Visit, Visitor, arrive, reconnect, start_daily
from games.runtime.subprocesses import SPAWN

_RUSH = 1000
_RUSH_SECONDS = 10
_RACING_MEANWHILE = 200


async def memory(database: str) -> None:
    with storage(database) as env, our_server(env) as server:
        stock_pool(server, 2040 // RACE_SIZE)
        async with new_session() as http:
            crowd = Crowd(http, server)
            await crowd.grow_to(40)
            before = server.memory()
            await crowd.grow_to(2040)
            await crowd.play(5)
            after = server.memory()
    each = (after - before) / 2000 / 1000
    print(f"{database}: {each:.0f} KB a racer in mid-game; {before / 1e6:.0f} MB to begin with")


async def rushes(database: str, command: str = "serve") -> None:
    with (
        storage(database) as env,
        our_server(env, command) as server,
        ProcessPoolExecutor(1, SPAWN) as elsewhere,
    ):
        stock_pool(server, _RACING_MEANWHILE // RACE_SIZE)
        async with new_session() as http:
            crowd = Crowd(http, server)
            await crowd.seed_to(_RACING_MEANWHILE)
            players = [await Racer(http, server.url, Timings()).sign_in() for _ in range(_RUSH)]
            print(f"{database}, {command}, races alone:\n{await crowd.play(3)}")
            print(f"{_RUSH} start the daily over {_RUSH_SECONDS} s, with empty caches")
            visitors = [(each.cookie, "") for each in players]
            visitors = await _rush(elsewhere, start_daily, visitors, _RUSH_SECONDS, crowd)

            server.site.stop()
            server.site.start()
            server.follow_restart()
            for racer in crowd.racers:
                await reconnect(racer)
            print("They reconnect within a second, after a restart")
            await _rush(elsewhere, reconnect, visitors, 1, crowd)


async def _rush(
    elsewhere: Executor, visit: Visit, visitors: list[Visitor], seconds: float, crowd: Crowd
) -> list[Visitor]:
    began = time.perf_counter()
    rush = asyncio.wrap_future(elsewhere.submit(arrive, visit, crowd.server.url, visitors, seconds))
    load = await crowd.play(180, until=rush)
    waits = [wait for wait, _ in await rush]
    print(
        f"All playing within {time.perf_counter() - began:.0f} s; wait for the board p50 "
        f"{percentile_ms(waits, 0.5):.0f} ms, p99 {percentile_ms(waits, 0.99):.0f} ms; "
        f"errors {len(visitors) - len(waits)}. Races meanwhile:\n{load}",
        flush=True,
    )
    return [visitor for _, visitor in await rush]
