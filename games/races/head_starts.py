"""Head starts: how much each person gets, and the moves that make one.

A seat's `slowness` is the logarithm of the time that its player needs for a whole deal, against
the others in the room. It has no unit, so it outlasts a hard deal, a change of game and a night on
which different people come. `make bench BENCH=head_starts` shows what these constants do.
"""

from collections.abc import Mapping
from math import exp, log
from statistics import mean

from games.attempts.log import entry_at
from games.attempts.models import Attempt, State
from games.deals.models import Deal
from games.engine.moves import Move
from games.engine.records import MAX_LEAD_IN
from games.races.models import Race, Seat
from games.solver.finish import moves_before_finish

MOST_TENTHS = 8
WIDE_GAP_TENTHS = 5
"""When someone would get this much, the host is offered head starts."""
ROUNDS_REMEMBERED = 4
"""A round counts as one of so many, and the rest is what was known before."""
_WIDEST_GAP = log(6)
"""Little more than the longest head start makes up for, so that one awful round soon fades."""
_UNSOLVED = 1.5
"""An unsolved deal counts as at least this many times the winner's time."""
_WEIGHT_OF_PLACE = 0.3
"""Points go by place, so equal mean times are not enough: whoever keeps losing must get more."""
_LAST_PLACE_WEIGHED = 8


def way_of(deal: Deal) -> list[Move]:
    """The part of the winning line of which a head start is so many tenths."""
    line = deal.solution
    return line[: min(moves_before_finish(deal.variant, deal.opening, line), MAX_LEAD_IN)]


def first_tenths(way: list[Move], tenths: int) -> list[Move]:
    return way[: -(-len(way) * tenths // 10)]


def update_head_starts(race: Race, attempts: list[Attempt]) -> None:
    """After a race. It is done with the switch off too, so that turning it on acts at once."""
    if race.interrupted or race.room is None or race.room.public:
        return
    placed = {each.player_id: each for each in attempts if each.place}
    seats = {seat: placed[seat.player_id] for seat in race.room.seats.filter(player__in=placed)}
    learn_from_round(seats)
    Seat.objects.bulk_update(seats, ["slowness", "rounds_measured", "suggested_head_start"])


def learn_from_round(results: Mapping[Seat, Attempt]) -> None:
    """Given those who have a place. Nothing is saved."""
    if len(results) < 2:
        return
    seen = _slowness_in(results)
    # Those who were measured before tie this round's scale to the room's.
    shift = mean([seat.slowness - seen[seat] for seat in seen if seat.rounds_measured] or [0])
    known = [seat.slowness for seat in seen if seat.rounds_measured]
    for seat in seen:
        if known and not seat.rounds_measured and results[seat].state != State.CLEARED:
            # Quick moves that solved nothing must not make a newcomer the one to catch.
            seen[seat] = max(seen[seat], mean(known) - shift)
        seat.rounds_measured = min(seat.rounds_measured + 1, ROUNDS_REMEMBERED)
        seat.slowness += (seen[seat] + shift - seat.slowness) / seat.rounds_measured
    quickest = min(seat.slowness for seat in seen)
    for seat in seen:
        tenths = round(10 * (1 - exp(quickest - seat.slowness)))
        seat.suggested_head_start = 0 if results[seat].player.bot else min(tenths, MOST_TENTHS)


def _slowness_in(results: Mapping[Seat, Attempt]) -> dict[Seat, float]:
    """As this round alone shows it."""
    winner = min(results.values(), key=lambda attempt: attempt.place or 1)
    by_time = {seat: log(_lag(each, winner) / _share_left(each)) for seat, each in results.items()}
    quickest = min(by_time.values())
    return {
        seat: min(by_time[seat] - quickest, _WIDEST_GAP)
        + _WEIGHT_OF_PLACE * log(min(each.place or 1, _LAST_PLACE_WEIGHED))
        for seat, each in results.items()
    }


def _lag(attempt: Attempt, winner: Attempt) -> float:
    """How many times the winner's time they needed, or would have, from where they began."""
    if attempt.state == State.CLEARED:
        return max(attempt.best_ms, 1) / max(winner.best_ms, 1)
    by_pace = _ms_for_their_share(attempt) / _ms_for_their_share(winner)
    return max(by_pace, _UNSOLVED if attempt.place != winner.place else 1)


def _ms_for_their_share(attempt: Attempt) -> float:
    """Their pace is that of the first half of their moves, as Finish plays the last at once."""
    half = (attempt.own_moves + 1) // 2
    _, ms = entry_at(bytes(attempt.log), attempt.lead_in + half - 1)
    return max(ms, 1) / half * _share_left(attempt)


def _share_left(attempt: Attempt) -> float:
    return 1 - attempt.head_start / 10
