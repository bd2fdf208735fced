"""Runs the benchmarks: `make bench`, or `make bench BENCH="capacity --database sqlite"`."""

import argparse
import os
import random
import resource
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

import uvloop

from bench import abuse, big_room, breadth, capacity, crowds, door, idle, long_games, soak
from bench.servers import DATABASES
from bench.visitors import RUSH

_ON_EACH_DATABASE = {
    "start": big_room.start_spread,
    "idle": idle.idle_site,
    "memory": crowds.memory,
    "reconnects": crowds.reconnects,
    "storage": long_games.stored_bytes,
    "long": long_games.late_moves,
    "abuse": abuse.abuse_beside_races,
    "breadth": breadth.time_everything,
}
_WITH_OPTIONS_OF_THEIR_OWN = ("deals", "head_starts", "table", "boards", "clubs", "faults")
_PARTS = ("capacity", "door", *_ON_EACH_DATABASE, "soak", "machine", *_WITH_OPTIONS_OF_THEIR_OWN)


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench", description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(_PARTS)}; default: all")
    parser.add_argument("--database", choices=DATABASES, action="append", help="default: both")
    parser.add_argument("--plot", type=Path, help="where `capacity` saves its plot, as SVG")
    parser.add_argument(
        "--server", choices=capacity.SERVERS, action="append", help="for `capacity`; default: all"
    )
    parser.add_argument("--against", help="for `door`: another checkout's path, or a commit")
    parser.add_argument("--arrivals", type=int, default=RUSH, help="for `door`, at 100 a second")
    parser.add_argument("--language", default="en-US", help="for `door`: the browser's")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(_PARTS):
        parser.error(f"no part {min(unknown)}; the parts are {', '.join(_PARTS)}")
    databases = options.database or DATABASES
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 20_000), most_files))

    for part in options.parts or _PARTS:
        print(f"\n## {part}", flush=True)
        if part == "capacity":
            servers = options.server or capacity.SERVERS
            curves = {each: uvloop.run(capacity.compare(each, servers)) for each in databases}
            if options.plot:
                capacity.draw(curves, options.plot)
        elif part == "door":
            for database in databases:
                uvloop.run(
                    door.compare(database, options.against, options.arrivals, options.language)
                )
        elif part == "soak":
            uvloop.run(soak.soak_together(databases))
        elif part == "machine":
            _run_state_machine(databases)
        elif part in _ON_EACH_DATABASE:
            for database in databases:
                uvloop.run(_ON_EACH_DATABASE[part](database))
        else:
            subprocess.run([sys.executable, "-m", f"bench.{part}"], check=True)


def _run_state_machine(databases: Iterable[str]) -> None:
    """For ten minutes on each database, from a new seed that it prints."""
    for database in databases:
        test = ["tests/rounds/test_state_machine.py", "--quiet", "--capture=no", "--minutes=10"]
        subprocess.run(
            [sys.executable, "-m", "pytest", *test, f"--first-seed={random.randrange(10**9)}"],
            env=os.environ | {"SOLITAIRE_TEST_DATABASE": database},
            check=True,
        )


if __name__ == "__main__":
    main()
