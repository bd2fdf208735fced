"""Figures read from the logs of finished attempts."""

from operator import sub

from django.core.cache import cache

from games.attempts.log import Timeline, entries, moves_in, thinned, timeline_of
from games.attempts.models import Attempt
from games.deals.models import Deal
from games.engine.moves import kept_moves

_LONG_LOG = 1000
"""A log of more moves is read once and remembered, as anyone may ask for its page."""


def figures_of_log(deal: Deal, attempt: Attempt) -> tuple[int, int, tuple[int, int], Timeline]:
    """The player's kept moves, its undos, its longest think and its timeline."""

    def read() -> tuple[int, int, tuple[int, int], Timeline]:
        log = bytes(attempt.log)
        kept = sum(index >= attempt.lead_in for index in kept_moves(moves_in(log)))
        return kept, count_undos(log), longest_think(log), thinned(timeline_of(deal, log))

    long = attempt.move_count > _LONG_LOG
    return (long and cache.get_or_set(f"log-figures:{attempt.pk}", read, None)) or read()


def count_undos(log: bytes) -> int:
    """Restarts count too."""
    return sum(move.takes_back for move, _ in entries(log))


def longest_think(log: bytes) -> tuple[int, int]:
    """Its milliseconds, and how many moves came before it."""
    times = [0, *(ms for _, ms in entries(log))]
    thinks = list(map(sub, times[1:], times)) or [0]
    return max(thinks), thinks.index(max(thinks))


def leads_taken(timelines: dict[int, Timeline]) -> list[tuple[int, int, int]]:
    """The time, attempt and count whenever someone new goes ahead. Drawing level takes no lead."""
    banked = {attempt: timeline[0][1] for attempt, timeline in timelines.items()}
    dealt, most = min(banked.values()), max(banked.values())
    changes = [(ms, pk, count) for pk, line in timelines.items() for ms, count in line[1:]]
    leads = [(0, attempt, most) for attempt, count in banked.items() if count == most]
    if len(leads) > 1 or most == dealt:  # No one head start is in front.
        leads = []
    for ms, attempt, count in sorted(changes, key=lambda change: change[0]):
        banked[attempt] = count
        leader = leads[-1][1] if leads else None
        # Only the leader's own change can put a third attempt in front.
        front = max(banked, key=banked.__getitem__) if attempt == leader else attempt
        to_beat = most if leader is None else max(dealt, banked[leader])
        if banked[front] > to_beat:
            leads.append((ms, front, banked[front]))
    return leads
