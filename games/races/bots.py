"""Bots in a race. Their whole game is written at the start, so they cost nothing while it is on."""

import random
from typing import cast

from django.db.models import Q

from games.attempts.log import ENTRY_BYTES, log_until, pack_entry, peak_of, timeline_of
from games.attempts.models import Attempt, Mode, State
from games.deals.bot_games import bot_game
from games.deals.models import Deal
from games.engine.variants import sizes_of
from games.errors import Conflict
from games.players.made_up_names import BOT_NAMES
from games.players.models import Player
from games.players.operations import bot_named
from games.races.models import Room, Seat
from games.solver.bots import Strength, pace

PUBLIC_FIELD = 4
_FILLING_ORDER: tuple[Strength, ...] = ("novice", "regular", "expert")
NEWCOMERS_BOTS = (4, 5, 6)
"""How many times slower than a novice each is. The quickest takes about 10 seconds a move."""


def seat_bot(room: Room, strength: Strength) -> Seat:
    taken = set(room.seated().filter(player__bot=strength).values_list("player__name"))
    free = [name for name in BOT_NAMES[strength] if (name,) not in taken]
    if not free:
        raise Conflict("no_more_bots", most=len(taken))
    return room.give_seat(bot_named(free[0], strength))


def has_newcomer(room: Room, people: list[Seat]) -> bool:
    """Whether someone has yet to race through this game, at any size, within its usual limit."""
    in_time = Q()
    for size in sizes_of(room.variant):
        in_time |= Q(slug=size.slug, best_ms__lte=size.race_minutes * 60_000)
    solved = Attempt.objects.filter(
        in_time,
        player__in=[seat.player_id for seat in people],
        mode=Mode.RACE,
        state=State.CLEARED,
        head_start=0,
    )
    return solved.values("player").distinct().count() < len(people)


def fill_with_bots(room: Room, people: int, *, for_newcomer: bool) -> list[Seat]:
    room.seats.exclude(player__bot="").delete()
    strengths = _FILLING_ORDER[: max(PUBLIC_FIELD - people, 0)]
    return [seat_bot(room, "novice" if for_newcomer else strength) for strength in strengths]


def write_bot_log(deal: Deal, bot: Player, slowness: int = 1) -> bytes:
    """Its pace follows from the deal's secret seed, and differs from another bot's."""
    moves, rng = bot_game(deal, bot.bot), random.Random(f"{deal.seed}:{bot.name}")
    times = pace(deal.variant, deal.opening, moves, cast(Strength, bot.bot), rng)
    return b"".join(map(pack_entry, moves, (ms * slowness for ms in times)))


def score_bot(attempt: Attempt, deal: Deal, until_ms: int) -> None:
    """Cut a bot's game off at that time and score what is left. Nothing is saved."""
    attempt.log = log = log_until(bytes(attempt.log), until_ms)
    timeline = timeline_of(deal, log)
    attempt.move_count, attempt.banked = len(log) // ENTRY_BYTES, timeline[-1][1]
    attempt.took_part = attempt.has_moved
    attempt.best_ms, attempt.best = peak_of(timeline)
    if attempt.best == deal.variant.cards:
        attempt.state = State.CLEARED
