"""Memory with 2,000 racers; then 1,000 people starting the daily, and 1,000 reconnecting."""

import asyncio
import time
from collections.abc import Awaitable, Sequence

from bench.racers import Racer, Timings, new_session
from bench.servers import our_server, stock_pool, storage
from bench.traffic import RACE_SIZE, Crowd, percentile_ms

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


async def rushes(database: str) -> None:
    with storage(database) as env, our_server(env) as server:
        stock_pool(server, _RACING_MEANWHILE // RACE_SIZE)
        async with new_session() as http:
            crowd = Crowd(http, server)
            await crowd.grow_to(_RACING_MEANWHILE)
            players = [await Racer(http, server.url, Timings()).sign_in() for _ in range(_RUSH)]
            print(f"{database}, races alone:\n{await crowd.play(5)}")
            gap = _RUSH_SECONDS / _RUSH
            starts = [_start_daily(each, number * gap) for number, each in enumerate(players)]
            await _report(f"{_RUSH} start the daily over {_RUSH_SECONDS} s", starts, crowd)

            server.site.stop()
            server.site.start()
            server.follow_restart()
            for racer in crowd.racers:
                await _reconnect(racer)
            # Not in one instant, as the load generator would then stall its own racers.
            returns = [_reconnect(each, number / _RUSH) for number, each in enumerate(players)]
            await _report(f"{_RUSH} reconnect within a second, after a restart", returns, crowd)


async def _start_daily(player: Racer, delay: float) -> float:
    await asyncio.sleep(delay)
    began = time.perf_counter()
    attempt = (await player.post("/daily/box-kite/attempt"))["attempt"]
    await player.connect(f"/ws/attempts/{attempt}")
    await player.until_heard("board")
    return time.perf_counter() - began


async def _reconnect(player: Racer, delay: float = 0) -> float:
    await asyncio.sleep(delay)
    began = time.perf_counter()
    await player.connect(player.path)
    await player.until_heard("board")
    return time.perf_counter() - began


async def _report(what: str, arrivals: Sequence[Awaitable[float]], crowd: Crowd) -> None:
    began = time.perf_counter()
    rush = asyncio.gather(*arrivals, return_exceptions=True)
    ended: list[float] = []
    rush.add_done_callback(lambda _: ended.append(time.perf_counter()))
    load = await crowd.play(120, until=rush)
    waits = [each for each in await rush if isinstance(each, float)]
    print(
        f"{what}: all playing within {ended[0] - began:.1f} s; wait for the board p50 "
        f"{percentile_ms(waits, 0.5):.0f} ms, p99 {percentile_ms(waits, 0.99):.0f} ms; "
        f"errors {len(arrivals) - len(waits)}. Races meanwhile:\n{load}"
    )
