"""Memory with 2,000 racers, and 1,000 people who reconnect at once."""

from functools import partial

from bench.racers import Racer, Timings, new_session
from bench.servers import our_server, stock_pool, storage
from bench.traffic import RACE_SIZE, Crowd
from bench.visitors import RACING_MEANWHILE, RUSH, reconnect, rush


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


async def reconnects(database: str) -> None:
    with storage(database) as env, our_server(env) as server:
        stock_pool(server, RACING_MEANWHILE // RACE_SIZE)
        async with new_session() as http:
            crowd = Crowd(http, server)
            await crowd.seed_to(RACING_MEANWHILE)
            print(f"{database}, races alone:\n{await crowd.play(3)}")
            visits = []
            for _ in range(RUSH):
                player = await Racer(http, server.url, Timings()).sign_in()
                path = f"/ws/attempts/{(await player.post('/daily/box-kite/attempt'))['attempt']}"
                visits.append(partial(reconnect, server.url, player.cookie, path))
                await (await visits[-1]()).leave()

            server.site.stop()
            server.site.start()
            server.follow_restart()
            for racer in crowd.racers:
                await racer.connect(racer.path)
                await racer.until_heard("board")
            print(f"{RUSH} reconnect within a second, after a restart")
            print(await rush(visits, 1, crowd), flush=True)
