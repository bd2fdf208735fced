"""What `bench.boards` times: whole requests through Django, and storing results."""

import gc
import random
import time
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from itertools import product
from statistics import quantiles
from typing import get_args

from django.db import transaction
from django.db.models import Count
from django.test import Client

from bench.boards_seeding import SYLLABLES, VARIANT, analyze, made_up_results
from games import clock
from games.attempts.models import Attempt, Mode
from games.attempts.results import record_results
from games.daily.days import today
from games.deals.models import Deal
from games.leaderboards.models import Sort
from games.leaderboards.periods import Period
from games.players.models import Player

_REQUESTS = 60
_VISITORS = 40
_RESULTS_BETWEEN_VACUUMS = 500
"""Reads are timed at their slowest, just before PostgreSQL would vacuum the totals again."""
_BOARD = f"/leaderboards/{VARIANT.slug}"

rng = random.Random(0)


def time_reads() -> dict[str, float]:
    """Every request is from a signed-in player, so every board includes their row and rank."""
    players = Player.objects.count()
    analyze()
    for _ in range(_RESULTS_BETWEEN_VACUUMS):
        _store(range(1, players + 1), 1)
    visitors = [_signed_in(rng.randint(1, players)) for _ in range(_VISITORS)]
    counts = Attempt.objects.values_list("player").annotate(games=Count("pk"))
    keenest = counts.order_by("-games")[0][0]

    def any_page(path: str) -> Callable[[], str]:
        pages = visitors[0].get(f"/api/v1{path}").json()["pages"]
        return lambda: f"{path}&page={rng.choice([1, rng.randint(1, pages), pages])}"

    def any_of(paths: list[Callable[[], str]]) -> Callable[[], str]:
        return lambda: rng.choice(paths)()

    def search(text: Callable[[], str]) -> Callable[[], str]:
        return lambda: f"{_any_board()}&q={text()}"

    boards = {
        by: [
            any_page(f"{_BOARD}?by={by}&period={period}&difficulty={difficulty}")
            for period, difficulty in product(get_args(Period), ("any", "easy"))
        ]
        for by in get_args(Sort)
    }
    every_board = any_of([path for paths in boards.values() for path in paths])
    daily_pages = visitors[0].get(f"/api/v1/daily/{VARIANT.slug}").json()["pages"]
    cases: dict[str, Callable[[], str]] = {
        **{f"{by}: any page": any_of(paths) for by, paths in boards.items()},
        "the longest board: any page": any_page(f"{_BOARD}?by=time"),
        "any board in the API": lambda: f"/api/v1{every_board()}",
        "search, one letter": search(lambda: rng.choice("abdegkmsu")),
        "search, two letters": search(lambda: rng.choice(SYLLABLES)),
        "search, three letters": search(lambda: "".join(rng.choices(SYLLABLES, k=2))[:3]),
        "search, a name": search(lambda: f"guest {rng.randint(1000, 9999)}"),
        "people I have raced": lambda: f"{_any_board()}&among=rivals",
        "profile": lambda: f"/players/{rng.randint(1, players)}",
        "today's daily: any page": lambda: f"/daily?page={rng.randint(1, daily_pages)}",
        "a past daily": lambda: f"/daily?day={today() - timedelta(days=rng.randint(1, 50))}",
        "home page": lambda: "/",
    }
    keenest_cases: dict[str, Callable[[], str]] = {
        "the keenest player's rivals": lambda: f"{_any_board()}&among=rivals",
        "the keenest player's profile": lambda: f"/players/{keenest}",
        "the keenest player's daily": lambda: "/daily",
    }
    gc.freeze()  # As the server does once it has started.
    timings = {name: p95(partial(_get, visitors, path)) for name, path in cases.items()}
    alone = [_signed_in(keenest)]
    return timings | {name: p95(partial(_get, alone, path)) for name, path in keenest_cases.items()}


def time_writes() -> dict[str, float]:
    """How long counting and committing results keeps other writers waiting."""
    fields = {"storing a solo result": 1, "storing a race of 4": 4, "storing a race of 50": 50}
    players = range(1, Player.objects.count() + 1)
    return {name: p95(partial(_store, players, racers), 40) for name, racers in fields.items()}


def _store(players: range, racers: int) -> float:
    deal = Deal.objects.create(slug=VARIANT.slug, difficulty="easy", closes_at=clock.now())
    mode = Mode.RACE if racers > 1 else Mode.SOLO
    rows = made_up_results(deal.pk, mode, rng.sample(players, racers), clock.now(), rng)
    attempts = Attempt.objects.bulk_create(Attempt(slug=deal.slug, **row) for row in rows)
    began = time.perf_counter()
    with transaction.atomic():
        record_results(attempts)
    return time.perf_counter() - began


def _any_board() -> str:
    return f"{_BOARD}?by={rng.choice(get_args(Sort))}&period={rng.choice(get_args(Period))}"


def _signed_in(player_id: int) -> Client:
    client = Client(headers={"host": "localhost"})
    client.force_login(Player.objects.get(pk=player_id))
    client.get(_BOARD)  # The day's first request renews the session.
    return client


def _get(visitors: list[Client], path: Callable[[], str]) -> float:
    visitor, asked = rng.choice(visitors), path()
    began = time.perf_counter()
    response = visitor.get(asked)
    assert response.status_code == 200, f"{asked} answered {response.status_code}"
    return time.perf_counter() - began


def p95(seconds_for_one: Callable[[], float], times: int = _REQUESTS) -> float:
    seconds_for_one()
    return 1000 * quantiles([seconds_for_one() for _ in range(times)], n=20)[-1]
