"""Ordinary races beside each of bench/abuses.py in turn, on a site with its rate limits on."""

import asyncio
import time

import aiohttp

from bench.abuses import ABUSES, repeat
from bench.bystanders import CHECKS
from bench.racers import Racer, Timings
from bench.servers import SLUGS, Server, our_server, stock_pool, storage
from bench.traffic import Crowd

_RACERS = 40
_SECONDS = 4
_MAX_ACK_MS = 100
_MAX_DEAL_SECONDS = 5


async def abuse_beside_races(database: str) -> None:
    limits = {"SOLITAIRE_RATE_LIMITS": "on", "SOLITAIRE_TRUSTED_PROXIES": "127.0.0.1"}
    with storage(database) as env, our_server(env | limits) as server:
        stock_pool(server, _RACERS)
        async with _visitors_at("192.0.2.1") as http:
            crowd = Crowd(http, server)
            await crowd.grow_to(_RACERS)
            print(f"{database}: {_RACERS} racers; CPU includes theirs, which `nobody` shows")
            for number, abuse in enumerate(ABUSES):
                async with _visitors_at(f"198.51.100.{number}") as theirs:
                    visitor = await Racer(theirs, server.url, Timings()).sign_in()
                    abusing = asyncio.create_task(repeat(await abuse(server, visitor)))
                    measures = [_measure(crowd, http)]
                    if check := CHECKS.get(abuse):
                        bystander = await Racer(http, server.url, Timings()).sign_in()
                        measures.append(check(server, visitor, bystander))
                    lines = await asyncio.gather(*measures)
                    print(f"{abuse.__name__:27}", f"\n{'':28}".join(lines), flush=True)
                    if not abusing.cancel():
                        abusing.result()  # It failed, so the figures are not of an abuse.


async def _measure(crowd: Crowd, http: aiohttp.ClientSession) -> str:
    server, memory = crowd.server, crowd.server.memory()
    playing = asyncio.create_task(crowd.play(_SECONDS))
    dealing = asyncio.create_task(_seconds_to_deal(server, http))
    samples = []
    while not playing.done():
        samples.append((time.perf_counter(), server.cpu_seconds(), server.memory()))
        await asyncio.sleep(0.1)
    seconds = zip(samples, samples[10:], strict=False)
    peak = max((late[1] - early[1]) / (late[0] - early[0]) for early, late in seconds)
    mean = (samples[-1][1] - samples[0][1]) / (samples[-1][0] - samples[0][0])
    grown = (max(sample[2] for sample in samples) - memory) / 2**20
    load, dealt = playing.result(), await dealing
    held = load.ack_p99_ms < _MAX_ACK_MS and dealt < _MAX_DEAL_SECONDS and not load.errors
    return (
        f"ack p99 {load.ack_p99_ms:6.1f} ms  dealt in {dealt:4.2f} s  CPU {mean:4.0%},"
        f" worst second {peak:4.0%}  memory {grown:+3.0f} MB  {'ok' if held else 'MISSED'}"
    )


async def _seconds_to_deal(server: Server, http: aiohttp.ClientSession) -> float:
    """From asking for a room to its countdown, once the abuse has had time to tell."""
    await asyncio.sleep(_SECONDS / 2)
    began = time.perf_counter()
    host = await Racer(http, server.url, Timings()).sign_in()
    code = (await host.post("/rooms", variant=SLUGS[0]))["code"]
    rival = await Racer(http, server.url, Timings()).sign_in()
    await rival.post(f"/rooms/{code}/join")
    for racer in (host, rival):
        await racer.connect(f"/ws/rooms/{code}")
    for racer in (host, rival):
        await racer.send("ready")
    await host.until(lambda: host.latest.get("room", {}).get("race"))
    return time.perf_counter() - began


def _visitors_at(address: str) -> aiohttp.ClientSession:
    """As a proxy on this machine would pass them on."""
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0),
        cookie_jar=aiohttp.DummyCookieJar(),
        headers={"X-Forwarded-For": address},
    )
