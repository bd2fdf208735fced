"""What must hold during an abuse, besides that the races go on. Each check returns its figures."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from typing import Any

import aiohttp

from bench import abuses
from bench.racers import Racer
from bench.servers import SLUGS, Server

Check = Callable[[Server, Racer, Racer], Coroutine[Any, Any, str]]

_HEAD_START_SECONDS = 1
_MAX_HINT_SECONDS = 1
_MAX_REVIEWS_AHEAD = 1
_MAX_CLUBS = 50


async def help_comes(server: Server, abuser: Racer, bystander: Racer) -> str:
    attempt = (await bystander.post("/solo", variant=SLUGS[0]))["attempt"]
    await asyncio.sleep(_HEAD_START_SECONDS)
    hint, rescue = await asyncio.gather(
        *(
            _seconds_to_answer(bystander, f"/attempts/{attempt}/{each}")
            for each in ("hint", "rescue")
        )
    )
    held = hint < _MAX_HINT_SECONDS and rescue < float("inf")
    return _line(f"another's hint in {hint:.2f} s, and rescue in {rescue:.2f} s", held)


async def a_review_comes(server: Server, abuser: Racer, bystander: Racer) -> str:
    def written() -> int:
        query = "SELECT count(summary) FROM reviews_review WHERE asker = %s"
        return int(server.site.sql(query, abuser.id)[0][0])

    given_up, _ = [(await bystander.post("/solo", variant=SLUGS[0]))["attempt"] for _ in range(2)]
    await asyncio.sleep(2 * _HEAD_START_SECONDS)
    path, began = f"/attempts/{given_up}/review", time.perf_counter()
    await bystander.get(path)
    before = written()
    while "detail" in await bystander.get(path):
        await asyncio.sleep(0.1)
    ahead, seconds = written() - before, time.perf_counter() - began
    figures = f"another's review in {seconds:.2f} s, after {ahead} of theirs"
    return _line(figures, ahead <= _MAX_REVIEWS_AHEAD)


async def clubs_stay_limited(server: Server, abuser: Racer, bystander: Racer) -> str:
    clubs = len((await abuser.get("/me/clubs"))["clubs"])
    return _line(f"their account is in {clubs} clubs", 0 < clubs <= _MAX_CLUBS)


CHECKS: dict[object, Check] = {
    abuses.rescues_and_hints: help_comes,
    abuses.reviews: a_review_comes,
    abuses.merges_of_clubs: clubs_stay_limited,
}


async def _seconds_to_answer(player: Racer, path: str) -> float:
    """Endless if it is refused."""
    began = time.perf_counter()
    try:
        await player.post(path)
    except aiohttp.ClientResponseError:
        return float("inf")
    return time.perf_counter() - began


def _line(figures: str, held: bool) -> str:
    return f"{figures}  {'ok' if held else 'MISSED'}"
