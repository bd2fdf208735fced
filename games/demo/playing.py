"""Demo players' games, played move by move through the engine and stored like anyone's."""

import random
from dataclasses import dataclass

from games import clock
from games.attempts.log import log_until, pack_entry, peak_of, timeline_of
from games.attempts.models import Attempt, Mode
from games.attempts.storage import Append, store_appends
from games.players.models import Player
from games.races.actions import clear_game, resign_game
from games.solver.bots import Strength, pace, play_as_bot


@dataclass(frozen=True)
class DemoPlayer:
    player: Player
    strength: Strength
    keenness: float
    """The chance that they play a given daily."""


@dataclass(frozen=True)
class Plan:
    attempt: Attempt
    log: bytes
    last_ms: int

    @property
    def ends_at(self) -> float:
        return self.attempt.started_at.timestamp() + self.last_ms / 1000


def plan_game(attempt: Attempt, strength: Strength, rng: random.Random) -> Plan:
    """The blind player's game on the attempt's deal."""
    variant, opening = attempt.variant, attempt.deal.opening
    moves = play_as_bot(variant, opening, strength, rng)
    times = pace(variant, opening, moves, strength, rng)
    return Plan(attempt, b"".join(map(pack_entry, moves, times)), max(times, default=0))


def finish_game(plan: Plan) -> None:
    """Store the moves made before the deadline, then clear or give up."""
    attempt = plan.attempt
    log = log_until(plan.log, clock.epoch_ms(attempt.deadline) - clock.epoch_ms(attempt.started_at))
    timeline = timeline_of(attempt.deal, log)
    best_ms, best = peak_of(timeline)
    append = Append(attempt.pk, 0, log, timeline[-1][1], best, best_ms)
    room_id = attempt.deal.race.room_id if attempt.mode == Mode.RACE else None
    if best == attempt.variant.cards:
        clear_game(room_id, append)
    else:
        store_appends([append])
        resign_game(room_id, attempt.pk)
