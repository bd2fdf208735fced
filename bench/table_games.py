"""The games in which the table is timed, most a third of the way through a winning line."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import cycle
from typing import Any

import psutil

from bench.servers import Server
from tests.browser.table_games import Solo
from tests.support.clients import start_race

RIVALS = ("Bo", "Cy", "Di")
RIVAL_MOVES_A_SECOND = 2
RIVALS_LAST_MOVES = 12


@dataclass
class Seat:
    guest: Any
    path: str
    made: int
    moves: list[str]
    """The rest of the line."""
    gesture_length: int = 1
    """How many logged moves each of those makes."""


@contextmanager
def solo(server: Server, slug: str) -> Iterator[Seat]:
    game: Any = Solo(server.site, slug)
    yield _seat(game.guest, f"/attempts/{game.attempt}", game.socket, game.line)


@contextmanager
def gestures(server: Server, slug: str) -> Iterator[Seat]:
    """Eight cards go home from a reserve in one gesture, and come back in one Undo."""
    game: Any = Solo(server.site, slug, r1="9C 8D 7H 6S 5C 4D 3H 2S")
    game.socket.close()
    yield Seat(game.guest, f"/attempts/{game.attempt}", 0, ["r1>u1x8", "undo"] * 100, 8)


@contextmanager
def race(server: Server, slug: str) -> Iterator[Seat]:
    """Rivals make and undo the line's last moves, so that nearly each one changes a count."""
    site = server.site
    guests = [site.guest(name) for name in ("Ann", *RIVALS)]
    own, *rivals = start_race(site, *guests, variant=slug)
    line = site.solution(own.attempt)
    ending = line[-RIVALS_LAST_MOVES - 1 : -1]
    for rival in rivals:
        rival.play(line[: -RIVALS_LAST_MOVES - 1])
    turns = cycle([(rival, move) for move in ending + ["undo"] * len(ending) for rival in rivals])
    over = threading.Event()

    def keep_moving() -> None:
        while not over.wait(1 / RIVAL_MOVES_A_SECOND / len(rivals)):
            rival, move = next(turns)
            rival.move(move)

    moving = threading.Thread(target=keep_moving)
    moving.start()
    try:
        yield _seat(guests[0], f"/r/{own.room['code']}", own, line)
    finally:
        over.set()
        moving.join()
    for rival in rivals:
        rival.resign()
    heard = [frame["type"] for frame in rivals[0].heard]
    assert "reject" not in heard
    assert heard.count("progress") > RIVALS_LAST_MOVES


@contextmanager
def deal_worker_paused(server: Server) -> Iterator[None]:
    """It would take a core from the browser, which a player's device does not share with it."""
    children = server.process.children(recursive=True)
    with closing(sqlite3.connect(server.site.folder / "solitaire.sqlite3", timeout=30)) as database:
        # Paused in the middle of a write, it would hold up every move.
        database.execute("BEGIN IMMEDIATE")
        for child in children:
            child.suspend()
            while child.status() != psutil.STATUS_STOPPED:  # Its threads run on until then.
                time.sleep(0.001)
    try:
        yield
    finally:
        for child in children:
            child.resume()


def _seat(guest: Any, path: str, socket: Any, line: list[str]) -> Seat:
    made = len(line) // 3
    socket.play(line[:made])
    socket.close()
    return Seat(guest, path, made, line[made:])
