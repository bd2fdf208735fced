"""Bots in a race. Their whole game is written at the start, so they cost nothing while it is on."""

import random
from typing import cast

from games.attempts.log import ENTRY_BYTES, log_until, pack_entry, peak_of, timeline_of
from games.attempts.models import Attempt, State
from games.deals.bot_games import bot_game
from games.deals.models import Deal
from games.errors import Conflict
from games.players.made_up_names import BOT_NAMES
from games.players.models import Player
from games.players.operations import bot_named
from games.races.models import Room, Seat
from games.solver.bots import Strength, pace

PUBLIC_FIELD = 4
_FILLING_ORDER: tuple[Strength, ...] = ("novice", "regular", "expert")


def seat_bot(room: Room, strength: Strength) -> Seat:
    taken = set(room.seated().filter(player__bot=strength).values_list("player__name"))
    free = [name for name in BOT_NAMES[strength] if (name,) not in taken]
    if not free:
        raise Conflict("no_more_bots", most=len(taken))
    return room.give_seat(bot_named(free[0], strength))


def fill_with_bots(room: Room, people: int) -> list[Seat]:
    room.seats.exclude(player__bot="").delete()
    return [
        seat_bot(room, strength) for strength in _FILLING_ORDER[: max(PUBLIC_FIELD - people, 0)]
    ]


def write_bot_log(deal: Deal, bot: Player) -> bytes:
    """Its pace follows from the deal's secret seed, and differs from another bot's."""
    moves, rng = bot_game(deal, bot.bot), random.Random(f"{deal.seed}:{bot.name}")
    times = pace(deal.variant, deal.opening, moves, cast(Strength, bot.bot), rng)
    return b"".join(map(pack_entry, moves, times))


def score_bot(attempt: Attempt, deal: Deal, until_ms: int) -> None:
    """Cut a bot's game off at that time and score what is left. Nothing is saved."""
    attempt.log = log = log_until(bytes(attempt.log), until_ms)
    timeline = timeline_of(deal, log)
    attempt.move_count, attempt.banked = len(log) // ENTRY_BYTES, timeline[-1][1]
    attempt.took_part = attempt.has_moved
    attempt.best_ms, attempt.best = peak_of(timeline)
    if attempt.best == deal.variant.cards:
        attempt.state = State.CLEARED
