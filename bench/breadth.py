"""Every page, endpoint, socket message and command, on a usual site and one ten times its size."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from itertools import cycle
from typing import Any

from bench.servers import our_server, stock_pool, storage
from tests.support.clients import player_in
from tests.support.site import ROOT

_SIZES = {"usual": (10_000, 5), "10x": (100_000, 50)}
"""Results stored, and racers in the room."""
_REPEATS = 9

Timings = dict[str, float]


async def time_everything(database: str) -> None:
    columns = [_time_site(database, *size) for size in _SIZES.values()]
    print(f"| {database}, median ms | {' | '.join(_SIZES)} |\n|---|---|---|")
    for name in sorted(columns[0], key=lambda name: -columns[-1][name]):
        print(f"| {name} | {' | '.join(f'{column[name]:.1f}' for column in columns)} |")
    print(f"{database}: a fresh site {_time_first_race(database)}")


def _median_ms(action: Callable[[], object], repeats: int = _REPEATS) -> float:
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        action()
        times.append(time.perf_counter() - began)
    return 1000 * statistics.median(times)


def _time_site(database: str, results: int, racers: int) -> Timings:
    with storage(database) as env:
        seeding = [sys.executable, "-m", "bench.boards_site", "seed", str(results)]
        settings = {"DJANGO_SETTINGS_MODULE": "solitaire_site.settings"}
        subprocess.run(seeding, env=os.environ | env | settings, cwd=ROOT, check=True)
        began = time.perf_counter()
        with our_server(env) as server:
            timings = {"`serve`, when all is prepared": 1000 * (time.perf_counter() - began)}
            stock_pool(server, 20)
            site = server.site
            guests = [site.guest(f"Racer {number}") for number in range(racers)]
            race_timings, ids = _time_a_race(site, guests)
            timings |= race_timings | _time_club(guests, ids) | _time_http(site, guests[0], ids)
            return timings | _time_commands(site, ids)


def _time_a_race(site: Any, guests: list[Any]) -> tuple[Timings, dict[str, Any]]:
    code = guests[0].post("/rooms", variant="box-kite")["code"]
    waiting, sockets = iter(guests), list[Any]()
    join = _median_ms(lambda: sockets.append(next(waiting).enter(code)), len(guests))
    host, timings = sockets[0], {"join a room and connect": join}

    def answered(answer: str, type: str, **fields: object) -> None:
        host.send(type, **fields)
        host.until(answer)

    def time_frame(answer: str, type: str, repeats: int = _REPEATS, **fields: object) -> None:
        time.sleep(0.3)
        answered("pong", "ping")  # Skips whatever was still unread.
        timings[f"`{type}` frame"] = _median_ms(partial(answered, answer, type, **fields), repeats)

    def time_switch(type: str, field: str) -> None:
        """On and off in turn, as a frame that changes nothing is not answered."""
        answered("pong", "ping")
        values = cycle([True, False])
        timings[f"`{type}` frame"] = _median_ms(
            lambda: answered("room", type, **{field: next(values)}), 10
        )

    time_frame("pong", "ping")
    time_switch("ready", "ready")
    time_switch("settings", "locked")
    time_frame("reaction", "react", 1, emoji="👋")
    time_frame("room", "start", 1)
    for socket in sockets:
        socket.until("board")
    time_frame("board", "sync")
    line = site.solution(host.attempt)
    moves = iter(line)
    timings["`move` frame"] = _median_ms(lambda: host.play([next(moves)]), 30)
    timings["a burst of 100 moves"] = _median_ms(lambda: host.play(line[30:130]), 1)
    host.play(line[130:-1])
    timings["the move that clears"] = _median_ms(lambda: host.play(line[-1:]), 1)
    host.room_where(lambda room: player_in(room, guests[0].id)["place"])
    time_frame("watched", "watch", player=guests[1].id)
    for socket in sockets[1:]:
        socket.play(line[:-1])
    rivals = iter(sockets[1:])
    timings["`resign` frame"] = _median_ms(lambda: next(rivals).resign(), len(guests) - 2)
    timings["the `resign` that settles a race"] = _median_ms(lambda: next(rivals).resign(), 1)
    deal = host.phase("results")["race"]["deal"]
    time_switch("hold", "hold")
    ids = {"code": code, "deal": deal, "attempt": host.attempt, "player": guests[0].id}
    [(series,)] = site.sql("SELECT series_id FROM races_race WHERE deal_id = %s", deal)
    return timings, ids | {"series": series, "lost": sockets[1].attempt}


_READS = """/ /r/{code} /play/box-kite /attempts/{solo} /rules /rules/box-kite /deals/{deal} /daily
/leaderboards/box-kite /players/{player} /account /account/data.json /account/data.csv /healthz
/api/v1/me /api/v1/docs /api/v1/openapi.json /api/v1/variants/box-kite /api/v1/deals/{deal}
/api/v1/deals/{deal}/solution /api/v1/attempts/{attempt}/record /api/v1/daily/box-kite
/api/v1/daily/box-kite/calendar /api/v1/leaderboards/box-kite /api/v1/players/{player}
/api/v1/players/{player}/history /api/v1/players/{player}/ratings/box-kite
/api/v1/players/{player}/head-to-head /challenges/{challenge} /api/v1/challenges/{challenge}
/account/device /series/{series} /challenges/new /clubs/new /clubs/{club} /clubs/{club}/today
/clubs/{club}/league /clubs/{club}/champions /clubs/{club}/members /clubs/{club}/race-night.ics
/api/v1/clubs/{club}/league /api/v1/attempts/{lost}/review"""
_WRITES: dict[str, dict[str, object]] = {
    "/attempts/{solo}/hint": {},
    "/attempts/{solo}/rescue": {},
    "/attempts/{practice}/winnable": {},
    "/rooms": {"variant": "box-kite"},
    "/race-now": {"variant": "box-kite"},
    "/solo": {"variant": "box-kite"},
    "/daily/box-kite/attempt": {},
    "/deals/{deal}/ghost-race": {},
    "/attempts/{attempt}/play-on": {"n": 100},
    "/challenges": {"variant": "box-kite", "hours": 1},
    "/challenges/{challenge}/attempt": {},
    "/challenges/{challenge}/close": {},
    "/clubs": {"name": "Another", "variant": "box-kite"},
    "/clubs/{club}/name": {"name": "Renamed"},
    "/clubs/{club}/link": {},
}


def _time_club(guests: list[Any], ids: dict[str, Any]) -> Timings:
    ids["club"] = code = guests[0].post("/clubs", name="The Table", variant="box-kite")["code"]
    guests[0].post(f"/clubs/{code}/night", weekday=6, at="19:00", zone="Europe/London")
    others = iter(guests[1:])
    join = _median_ms(lambda: next(others).post(f"/clubs/{code}/join"), len(guests) - 1)
    return {"POST `/api/v1/clubs/{club}/join`": join}


def _time_http(site: Any, guest: Any, ids: dict[str, Any]) -> Timings:
    ids["solo"] = guest.post("/solo", variant="box-kite")["attempt"]
    ids["practice"] = guest.post(f"/attempts/{ids['attempt']}/play-on", n=50)["attempt"]
    ids["challenge"] = guest.post("/challenges", variant="box-kite")["code"]

    def read(path: str) -> None:
        guest.http.get(path.format(**ids)).raise_for_status()

    timings = {f"GET `{path}`": _median_ms(partial(read, path)) for path in _READS.split()}
    for path, body in _WRITES.items():
        timings[f"POST `/api/v1{path}`"] = _median_ms(
            partial(guest.post, path.format(**ids), **body)
        )
    timings["GET `/api/v1/me`, then POST `/api/v1/guests`"] = _median_ms(partial(site.guest, "Ann"))
    return timings


def _time_commands(site: Any, ids: dict[str, Any]) -> Timings:
    record, lost = site.folder / "record.json", site.folder / "lost.json"
    lost.write_text(site.manage("record", ids["lost"]).stdout)
    record.write_text(site.manage("record", ids["attempt"]).stdout)
    commands = {
        "--help": [],
        "deal": ["box-kite", "--seed", "a"],
        "verify": [record],
        "review": [lost],
        "record": [ids["attempt"]],
    }
    timings = {
        f"`{name}`": _median_ms(partial(site.manage, name, *arguments), 3)
        for name, arguments in commands.items()
    }
    timings["`rebuild_totals`"] = _median_ms(partial(site.manage, "rebuild_totals"), 1)
    if "DATABASE_URL" not in site.env:
        timings["`backup`"] = _median_ms(partial(site.manage, "backup", site.folder / "copy"), 1)
    return timings


def _time_first_race(database: str) -> str:
    with storage(database) as env:
        began = time.perf_counter()
        with our_server(env) as server:
            serving = time.perf_counter()
            guest = server.site.guest("Ann")
            socket = guest.enter(guest.post("/rooms", variant="box-kite")["code"])
            socket.send("add_bot", strength="novice")
            socket.send("start")
            socket.phase("countdown")
            racing = time.perf_counter()
    return f"serves after {serving - began:.1f} s and counts down {racing - serving:.1f} s later"
