"""What one visitor can do to a site. Each abuse is set up, and returns a step to repeat."""

import asyncio
import struct
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import cache

import aiohttp

from bench.racers import Racer, Timings
from bench.servers import SLUGS, Server
from games.engine.game import Game
from games.engine.moves import Move, encode_move
from games.engine.shuffle import deal_cards
from games.engine.variants import VARIANTS

Step = Callable[[], Awaitable[object]]
_SEED = "long"
_HARD_SEED = "28"
"""No search settles this Klondike deal, so each takes all the time that it may."""
MAX_MOVES = 10_000


async def nobody(server: Server, visitor: Racer) -> Step:
    return lambda: asyncio.sleep(0.1)


async def moves_for_another_attempt(server: Server, visitor: Racer) -> Step:
    attempt = await _longest_game(server, visitor)
    return _bursts(visitor, attempt, "move", attempt=attempt + 1, n=1, move="undo")


async def illegal_moves(server: Server, visitor: Racer) -> Step:
    attempt = await _longest_game(server, visitor)
    return _bursts(visitor, attempt, "move", attempt=attempt, n=1, move="undo")


async def syncs(server: Server, visitor: Racer) -> Step:
    return _bursts(visitor, await _longest_game(server, visitor), "sync")


async def start_leave_and_rejoin(server: Server, visitor: Racer) -> Step:
    codes = [(await visitor.post("/rooms", variant=SLUGS[0]))["code"] for _ in range(10)]
    for code in codes:  # A race needs two racers.
        await visitor.connect(f"/ws/rooms/{code}")
        await visitor.send("add_bot", strength="novice")
        await visitor.socket.close()

    async def step() -> None:
        for code in codes:
            await visitor.post(f"/rooms/{code}/join")
            await visitor.connect(f"/ws/rooms/{code}")
            await visitor.send("start")
            await visitor.send("leave")
            await visitor.socket.close()

    return step


async def leaving_as_a_spectator(server: Server, visitor: Racer) -> Step:
    [(code,)] = server.site.sql("SELECT code FROM races_room ORDER BY id LIMIT 1")
    await visitor.connect(f"/ws/rooms/{code}")

    async def step() -> None:
        for _ in range(20):
            await visitor.send("leave")
        await asyncio.sleep(0.1)

    return step


async def wrong_room_codes(server: Server, visitor: Racer) -> Step:
    return lambda: visitor.post("/rooms/222222/join")


async def sign_ins(server: Server, visitor: Racer) -> Step:
    token = "abuse" * 6 + "00"

    async def sign_in(number: int) -> None:
        form = {"username": f"nobody{number}", "password": "wrong", "csrfmiddlewaretoken": token}
        url, cookie = f"{server.url}/account/sign-in", {"Cookie": f"csrftoken={token}"}
        async with visitor.http.post(url, data=form, headers=cookie) as answer:
            await answer.read()

    return lambda: asyncio.gather(*map(sign_in, range(15)))


async def play_ons(server: Server, visitor: Racer) -> Step:
    attempt = await _longest_game(server, visitor)
    await _resign(visitor, attempt)
    return lambda: visitor.post(f"/attempts/{attempt}/play-on", n=MAX_MOVES)


async def a_deals_page_of_long_games(server: Server, visitor: Racer) -> Step:
    attempt = await _longest_game(server, visitor)
    [(deal,)] = server.site.sql("SELECT deal_id FROM attempts_attempt WHERE id = %s", attempt)
    await _resign(visitor, attempt)
    for _ in range(8):
        ghost = await Racer(visitor.http, server.url, Timings()).sign_in()
        attempt = (await ghost.post(f"/deals/{deal}/ghost-race"))["attempt"]
        _fill(server, attempt)
        await _resign(ghost, attempt)

    async def step() -> None:
        async with visitor.http.get(f"{server.url}/deals/{deal}") as answer:
            await answer.read()

    return step


async def merges_of_clubs(server: Server, visitor: Racer) -> Step:
    credentials = {"username": "collector", "password": "felt and cards"}
    await visitor.submit("/account/create", name="Collector", **credentials)

    async def merge(clubs: int) -> None:
        guest = await Racer(visitor.http, server.url, Timings()).sign_in()
        for _ in range(clubs):
            await guest.post("/clubs", name="Club", variant=SLUGS[0])
        with suppress(aiohttp.ClientResponseError):  # Past the limit on clubs, it is refused.
            await guest.submit("/account/sign-in", **credentials)

    async def step() -> None:
        await merge(clubs=20)
        await merge(clubs=0)

    for _ in range(3):
        await step()
    return step


async def rescues_and_hints(server: Server, visitor: Racer) -> Step:
    attempt = await _hard_game(visitor)
    paths = [f"/attempts/{attempt}/{kind}" for kind in ["rescue"] * 6 + ["hint"] * 3]
    return lambda: asyncio.gather(*map(visitor.post, paths), return_exceptions=True)


async def reviews(server: Server, visitor: Racer) -> Step:
    *given_up, _ = [await _hard_game(visitor) for _ in range(25)]  # Each resigns the last.

    async def step() -> None:
        for attempt in given_up:
            await visitor.get(f"/attempts/{attempt}/review")
        await asyncio.sleep(1)

    return step


ABUSES = (
    nobody,
    moves_for_another_attempt,
    illegal_moves,
    syncs,
    start_leave_and_rejoin,
    leaving_as_a_spectator,
    wrong_room_codes,
    sign_ins,
    play_ons,
    a_deals_page_of_long_games,
    merges_of_clubs,
    rescues_and_hints,
    reviews,  # Last, as its queue outlasts it.
)


async def repeat(step: Step) -> None:
    while True:
        with suppress(aiohttp.ClientError, ConnectionError):  # Being refused stops no abuser.
            await step()
        await asyncio.sleep(0.02)


def _bursts(visitor: Racer, on: int, type: str, **fields: object) -> Step:
    async def step() -> None:
        await visitor.connect(f"/ws/attempts/{on}")
        for _ in range(900):
            await visitor.send(type, **fields)
        await asyncio.sleep(0.5)
        await visitor.socket.close()

    return step


async def _resign(visitor: Racer, attempt: int) -> None:
    await visitor.connect(f"/ws/attempts/{attempt}")
    await visitor.send("resign", attempt=attempt)
    await visitor.until_heard("ended")
    await visitor.socket.close()


async def _hard_game(visitor: Racer) -> int:
    return int((await visitor.post("/solo", variant="klondike", seed=_HARD_SEED))["attempt"])


async def _longest_game(server: Server, visitor: Racer) -> int:
    attempt = int((await visitor.post("/solo", variant="klondike", seed=_SEED))["attempt"])
    _fill(server, attempt)
    return attempt


def _fill(server: Server, attempt: int) -> None:
    """Written to the database, as playing so many moves within the limits takes minutes."""
    insert = 'INSERT INTO attempts_logpart (attempt_id, "after", entries) VALUES (%s, 0, %s)'
    server.site.sql(insert, attempt, _endless_drawing())
    server.site.sql("UPDATE attempts_attempt SET move_count = %s WHERE id = %s", MAX_MOVES, attempt)


@cache
def _endless_drawing() -> bytes:
    """Every move stands, which makes the largest board that there is."""
    variant = VARIANTS["klondike"]
    game, stock, waste = Game(variant, deal_cards(variant, _SEED)), variant.stock, variant.waste
    assert stock is not None
    assert waste is not None
    log = bytearray()
    for number in range(MAX_MOVES):
        game.play(move := Move(stock, waste) if game.piles[stock] else Move(waste, stock))
        log += struct.pack("<HI", encode_move(move), number + 1)  # See games/attempts/log.py.
    return bytes(log)
