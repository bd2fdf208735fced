"""Figures read from the logs of finished runs."""

from itertools import pairwise
from typing import NamedTuple

from games.attempts.log import Timeline, entries
from games.engine.moves import RESTART, UNDO


class Think(NamedTuple):
    ms: int
    after_move: int


def count_undos(log: bytes) -> int:
    """Restarts count too."""
    return sum(move in (UNDO, RESTART) for move, _ in entries(log))


def longest_think(log: bytes) -> Think:
    times = [0, *(ms for _, ms in entries(log))]
    thinks = (Think(end - start, index) for index, (start, end) in enumerate(pairwise(times)))
    return max(thinks, key=lambda think: think.ms, default=Think(0, 0))


def leads_taken(timelines: dict[int, Timeline]) -> list[tuple[int, int, int]]:
    """The time, run and count whenever someone new goes ahead. Drawing level takes no lead."""
    banked = {run: timeline[0][1] for run, timeline in timelines.items()}
    dealt = max(banked.values())
    changes = [(ms, run, count) for run, line in timelines.items() for ms, count in line[1:]]
    leads: list[tuple[int, int, int]] = []
    for ms, run, count in sorted(changes, key=lambda change: change[0]):
        banked[run] = count
        front = max(banked, key=banked.__getitem__)
        to_beat = max(dealt, banked[leads[-1][1]] if leads else 0)
        if banked[front] > to_beat:
            leads.append((ms, front, banked[front]))
    return leads
