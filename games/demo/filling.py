"""Filling an empty site with some days of demo play."""

import random
from collections.abc import Callable, Iterable
from datetime import timedelta
from functools import partial
from itertools import cycle
from typing import get_args

from django.db import transaction

from games import clock
from games.attempts.models import Attempt
from games.attempts.starting import start_solo
from games.daily.days import end_of, today
from games.daily.models import Numbering
from games.daily.starting import start_daily
from games.deals.pool import pool_deal
from games.demo.playing import DemoPlayer, finish_game, plan_game
from games.engine.variant import Variant
from games.errors import OperatorError
from games.players.operations import create_guest
from games.races.actions import start_now
from games.races.options import RoomOptions
from games.races.seating import create_room, join_room, leave_room, mark_connected, mark_seen
from games.solver.bots import Strength
from games.solver.grading import grade
from games.solver.proving import prove_random_deal

FIRST_NAMES = """
    Ana Kofi Mei Luca Noor Ivan Yuki Inês Omar Lena Ravi Sofia Chen Amara Hugo Aiko
    Diego Freya Tariq Nina Jonas Priya Mateo Zara Emil Hana Bruno Leila Oskar Rosa Kenji Elif
""".split()  # noqa: SIM905
_RACES_A_DAY = 3
_SOLOS_A_DAY = 3
_GRADED_SHARE = 0.15  # Grading a deal takes seconds.
_LONGEST_GAME = timedelta(hours=1).total_seconds()

Session = Callable[[], None]


def fill_site(
    variants: list[Variant],
    players: int,
    days: int,
    progress: Callable[[list[Session]], Iterable[Session]] = iter,
) -> None:
    if Attempt.objects.exists():
        raise OperatorError(
            "This site already has games, and demo results would be mixed with them. "
            "Set SOLITAIRE_DATA_DIR to an empty folder, or DATABASE_URL to an empty database."
        )
    Numbering.objects.all().delete()  # Its dailies begin in the past.
    demo = _Demo(clock.seconds())
    midnights = [end_of(today() - timedelta(days=ago)).timestamp() for ago in range(days, 0, -1)]
    # This process's clock is set back, so that every rule sees the past day as the present.
    with clock.reading(lambda: demo.now):
        demo.now = midnights[0]
        demo.sign_up(players)
        sessions = [each for midnight in midnights for each in demo.plan_day(midnight, variants)]
        for session in progress(sessions):
            session()


class _Demo:
    def __init__(self, present: float) -> None:
        self.now = self._present = present
        self._rng = random.Random()
        self._players: list[DemoPlayer] = []

    def sign_up(self, count: int) -> None:
        for name, strength in zip(FIRST_NAMES[:count], cycle(get_args(Strength))):
            player = create_guest(f"Demo {name}")
            player.demo = True
            player.save(update_fields=["demo"])
            self._players.append(DemoPlayer(player, strength, self._rng.uniform(0.35, 1)))

    def plan_day(self, midnight: float, variants: list[Variant]) -> list[Session]:
        """The day's games, spread over as much of it as has passed."""
        last_start = min(midnight + 24 * 3600, self._present) - _LONGEST_GAME
        if last_start < midnight:
            return []
        games = [self._daily, *[self._race] * _RACES_A_DAY, *[self._solo] * _SOLOS_A_DAY]
        starts = sorted(self._rng.uniform(midnight, last_start) for _ in games * len(variants))
        pairs = [(game, variant) for game in games for variant in variants]
        return [partial(self._at, at, *pair) for at, pair in zip(starts, pairs, strict=True)]

    def _at(self, moment: float, game: Callable[[Variant], None], variant: Variant) -> None:
        self.now = moment
        proven = prove_random_deal(variant)
        graded = self._rng.random() < _GRADED_SHARE
        difficulty = grade(variant, proven.opening) if graded else ""
        # A running server must not find these games in play, long past their deadlines.
        with transaction.atomic():
            pool_deal(variant, proven, difficulty=difficulty)
            game(variant)

    def _daily(self, variant: Variant) -> None:
        keen = [each for each in self._players if self._rng.random() < each.keenness]
        self._play([(start_daily(each.player, variant), each) for each in keen])

    def _solo(self, variant: Variant) -> None:
        chosen = self._rng.choice(self._players)
        self._play([(start_solo(chosen.player, variant), chosen)])

    def _race(self, variant: Variant) -> None:
        field = self._rng.sample(self._players, self._rng.randint(2, min(6, len(self._players))))
        racers = {each.player.pk: each for each in field}
        room = create_room(field[0].player, RoomOptions(variant=variant.slug, difficulty="any"))
        for each in field[1:]:
            join_room(room, each.player)
        mark_connected(room.pk, list(racers))
        start_now(room.pk, field[0].player.pk)
        room.refresh_from_db()
        assert room.race is not None
        seats = list(room.seats.values_list("pk", flat=True))
        self._play([(each, racers[each.player_id]) for each in room.race.attempts], seats)
        for player_id in racers:
            leave_room(room.pk, player_id)

    def _play(self, games: list[tuple[Attempt, DemoPlayer]], seats: Iterable[int] = ()) -> None:
        plans = [plan_game(attempt, who.strength, self._rng) for attempt, who in games]
        for plan in sorted(plans, key=lambda plan: plan.last_ms):
            plan.attempt.refresh_from_db(fields=["deadline"])
            self.now = min(plan.ends_at, plan.attempt.deadline.timestamp())
            mark_seen(list(seats))
            finish_game(plan)
