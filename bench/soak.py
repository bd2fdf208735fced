"""Fifteen minutes of races that start, end and are replaced: is the server's memory flat?"""

import asyncio
import time
from collections.abc import Iterable

from bench.racers import new_session, resign_all
from bench.servers import our_server, stock_pool, storage
from bench.traffic import RACE_SIZE, Crowd

_MINUTES = 15
_RACERS = 200
_REPLACED_A_ROUND = 10
_SECONDS_A_ROUND = 10


async def soak_together(databases: Iterable[str]) -> None:
    """At the same time, since it is memory that is measured, not speed."""
    await asyncio.gather(*map(_soak, databases))


async def _soak(database: str) -> None:
    with storage(database) as env, our_server(env) as server:
        rounds = _MINUTES * 60 // _SECONDS_A_ROUND
        stock_pool(server, _RACERS // RACE_SIZE + rounds * _REPLACED_A_ROUND)
        async with new_session() as http:
            crowd, began, minutes, errors = Crowd(http, server), time.monotonic(), 0, 0
            while minutes < _MINUTES:
                await crowd.grow_to(_RACERS)
                load = await crowd.play(_SECONDS_A_ROUND)
                errors += load.errors
                if time.monotonic() - began >= 60 * (minutes + 1):
                    minutes += 1
                    megabytes = server.memory() / 1e6
                    print(f"{database}, minute {minutes}: {megabytes:.1f} MB", flush=True)
                for _ in range(_REPLACED_A_ROUND):
                    await resign_all(race := crowd.races.pop(0))
                    for racer in race:
                        await racer.socket.close()
    print(f"{database}: {errors} errors")
