"""Random faults during live races: `python -m bench.faults [--faults 100] [--seed 1]`.

After each fault every racer must get a new move acknowledged, and the time that takes from the
service's return is measured. A lost move, a second set of results, a total that differs from a
rebuild or a traceback in a log ends the run.
"""

import argparse
import random
import signal
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from typing import Any

from tests.support.cluster import (
    Cluster,
    frozen,
    full_disk,
    replicas,
    start_together,
    stopped,
)
from tests.support.racers import LiveRace, check_totals_equal_a_rebuild

TARGET_SECONDS = 5
_UNLIMITED = {"SOLITAIRE_RATE_LIMITS": "off"}
_VARIANTS = ("box-kite", "deuces-and-queens")

Fault = Callable[[], AbstractContextManager[Any]]


def cluster_faults(cluster: Cluster, dice: random.Random) -> dict[str, Fault]:
    processes, postgres, redis = cluster.processes, cluster.postgres, cluster.redis
    return {
        "kill -9 a server": lambda: stopped(dice.choice(processes), signal.SIGKILL),
        "SIGTERM a server": lambda: stopped(dice.choice(processes), signal.SIGTERM),
        "hang a server": lambda: frozen(dice.choice(processes)),
        "restart Redis": lambda: stopped(redis, signal.SIGKILL),
        "hang Redis": lambda: frozen(redis),
        "restart PostgreSQL": lambda: stopped(postgres),
        "crash PostgreSQL": lambda: stopped(postgres, signal.SIGQUIT),
        "read-only PostgreSQL": cluster.read_only_database,
    }


def lone_faults(server: Any) -> dict[str, Fault]:
    return {
        "SQLite: kill -9": lambda: stopped(server, signal.SIGKILL),
        "SQLite: SIGTERM": lambda: stopped(server, signal.SIGTERM),
        "SQLite: full disk": lambda: full_disk(server),
    }


class Run:
    def __init__(self, dice: random.Random) -> None:
        self.dice = dice
        self.recoveries: dict[str, list[float]] = defaultdict(list)
        self.races = self.moves = 0

    def afflict(self, processes: list[Any], faults: dict[str, Fault], count: int) -> None:
        races = [self._start_race(processes) for _ in range(2)]
        for _ in range(count):
            name, seconds = self.dice.choice(list(faults)), self.dice.uniform(0, 2)
            # One race sprints home just before or during the fault, so results are at stake too.
            ending, lead = races.pop(0), self.dice.uniform(-0.05, 0.05)
            if lead > 0:
                ending.sprint()
                time.sleep(lead)
            with faults[name]():
                ending.sprint()
                time.sleep(seconds)
            returned_at = time.monotonic()
            races[0].plays_on()
            self.recoveries[name].append(recovery := time.monotonic() - returned_at)
            print(f"{name}: play resumed after {recovery:.2f} s", file=sys.stderr)
            self._finish(ending)
            races.append(self._start_race(processes))
        for race in races:
            self._finish(race)
        check_totals_equal_a_rebuild(processes[0])
        for process in processes:
            assert "Traceback" not in process.log, process.log

    def report(self) -> bool:
        print("| Fault | Times | Median to resume | Worst |\n|---|---|---|---|")
        for name, seconds in sorted(self.recoveries.items()):
            median = statistics.median(seconds)
            print(f"| {name} | {len(seconds)} | {median:.2f} s | {max(seconds):.2f} s |")
        every = [each for seconds in self.recoveries.values() for each in seconds]
        late = sum(each > TARGET_SECONDS for each in every)
        print(f"\n{self.races} races kept all {self.moves} moves and had one set of results each.")
        print(f"{late} of {len(every)} recoveries took over {TARGET_SECONDS} s.")
        return not late

    def _start_race(self, processes: list[Any]) -> LiveRace:
        return LiveRace(processes, self.dice.randint(2, 4), self.dice.choice(_VARIANTS))

    def _finish(self, race: LiveRace) -> None:
        race.finish()
        self.races += 1
        self.moves += sum(len(racer.made) for racer in race.racers)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--faults", type=int, default=100, help="a fifth of them are on SQLite")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    run, on_sqlite = Run(random.Random(options.seed)), options.faults // 5
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        cluster = Cluster(stack, folder, env=_UNLIMITED, durable=True)
        faults = cluster_faults(cluster, run.dice)
        run.afflict(cluster.processes, faults, options.faults - on_sqlite)
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        processes = replicas(folder, [_UNLIMITED])
        start_together(stack, processes)
        run.afflict(processes, lone_faults(processes[0]), on_sqlite)
    sys.exit(0 if run.report() else 1)


if __name__ == "__main__":
    main()
