"""How far apart the 50 racers of one room get their cards."""

from contextlib import ExitStack
from itertools import cycle, islice

from bench.racers import Racer, Timings, gather_in_room, new_session, resign_all, start_race
from bench.servers import our_server, stock_pool, storage

_RACES = 5


async def start_spread(database: str) -> None:
    for processes in (1, 2) if database == "postgresql" else (1,):
        with storage(database) as env, ExitStack() as stack:
            servers = [stack.enter_context(our_server(env)) for _ in range(processes)]
            stock_pool(servers[0], _RACES)
            async with new_session() as http:
                places = islice(cycle(servers), 50)
                racers = [await Racer(http, each.url, Timings()).sign_in() for each in places]
                await gather_in_room(racers)
                spreads = []
                for _ in range(_RACES):
                    await start_race(servers[0], racers)
                    times = [racer.board_at for racer in racers]
                    spreads.append(f"{1000 * (max(times) - min(times)):.0f}")
                    await resign_all(racers)
        print(f"{database}, {processes} process: start spread {', '.join(spreads)} ms")
