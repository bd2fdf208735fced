"""Made-up results for `bench.boards`, bulk loaded, then counted by the real code.

All are of one variant, which makes its boards as long as they can be. There is a player for every
ten results, a few of them very keen. The results cover 60 days, with a tenth of them today: two
fifths from races, two fifths solo and a fifth from dailies.
"""

import random
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from itertools import accumulate, islice
from typing import Any

from django.core.management.color import no_style
from django.db import connection, models, transaction
from tqdm import tqdm

from games import clock
from games.attempts.models import Attempt, Mode, Standing, State
from games.daily.days import closing_time
from games.daily.models import Daily
from games.deals.models import Deal
from games.engine.variants import VARIANTS
from games.leaderboards.models import PersonalTotal, RatedAttempt, Total
from games.leaderboards.personal import personal_totals_with
from games.leaderboards.ratings import rate_unrated_races
from games.leaderboards.totals import totals_with
from games.players.models import Player

VARIANT = next(iter(VARIANTS.values()))
SYLLABLES = [first + vowel for first in "bdfghjklmnprstvz" for vowel in "aeiou"]
_DAYS = 60
_LOG = bytes(1200)  # As long as a real game's, so that rows are as far apart.

Row = dict[str, Any]


def seed(results: int) -> None:
    """Does whichever steps are missing, so a kept site is ready at once."""
    if connection.vendor == "sqlite":
        connection.cursor().execute("PRAGMA cache_size = -1000000")
    if not Player.objects.exists():
        _load_games(results)
        analyze()
    if not RatedAttempt.objects.exists():
        rate_unrated_races()
        analyze()
    if not Total.objects.exists():
        _load_totals(results // 10)
        analyze()


@transaction.atomic
def _load_games(results: int) -> None:
    rng, players = random.Random(results), results // 10
    deals: list[Row] = []
    dailies: list[Row] = []
    load(Player(), (_player(pk, rng) for pk in range(1, players + 1)))
    attempts = islice(_attempts(results, players, deals, dailies, rng), results)
    usual = Attempt(slug=VARIANT.slug, log=_LOG, move_count=200, took_part=True)
    load(usual, tqdm(attempts, "Results", results, disable=None))
    load(Deal(slug=VARIANT.slug, cards=b""), deals)
    load(Daily(slug=VARIANT.slug), dailies)


@transaction.atomic
def _load_totals(players: int) -> None:
    for first in tqdm(range(1, players + 1, 10_000), "Totals", disable=None):
        attempts = Attempt.objects.filter(player__gte=first, player__lt=first + 10_000)
        totals = totals_with(attempts)
        load(Total(), map(vars, totals))
        load(PersonalTotal(), map(vars, personal_totals_with(attempts)))
    dailies = Attempt.objects.filter(mode=Mode.DAILY)
    rows = dailies.values("deal_id", "player_id", "best", "best_ms", attempt_id=models.F("pk"))
    load(Standing(), map(dict, list(rows)))


def _player(pk: int, rng: random.Random) -> Row:
    words = ("".join(rng.choices(SYLLABLES, k=rng.randint(2, 3))) for _ in range(rng.randint(1, 2)))
    name = f"Guest {rng.randint(1000, 9999)}" if rng.random() < 0.4 else " ".join(words).title()
    return {"id": pk, "name": name, "name_key": name.lower(), "plain_name": name.lower()}


def _attempts(
    results: int, players: int, deals: list[Row], dailies: list[Row], rng: random.Random
) -> Iterator[Row]:
    ids = range(1, players + 1)
    keenness = list(accumulate(rng.lognormvariate(0, 1.2) for _ in ids))
    yet_to_play = rng.sample(ids, players)

    def pick(count: int) -> set[int]:
        chosen = {yet_to_play.pop()} if yet_to_play else set()
        while len(chosen) < count:
            chosen.update(rng.choices(ids, cum_weights=keenness, k=count - len(chosen)))
        return chosen

    def game(mode: Mode, began: datetime, count: int) -> list[Row]:
        closes = closing_time(began.date()) if mode == Mode.DAILY else began
        deal, band = len(deals) + 1, rng.choice(["", "easy", "easy", "medium", "hard"])
        deals.append({"id": deal, "difficulty": band, "closes_at": stored_moment(closes)})
        return made_up_results(deal, mode, pick(count), stored_moment(began), rng)

    for ago in reversed(range(_DAYS)):
        began = clock.now() - timedelta(days=ago, hours=1)
        share = results * 9 // 10 // (_DAYS - 1) + 1 if ago else results // 10
        yield from game(Mode.DAILY, began, share // 5)
        dailies.append({"deal_id": len(deals), "day": began.date().isoformat()})
        left = share - share // 5
        while left:
            count = min(left, rng.randint(2, 6) if rng.random() < 0.2 else 1)
            began += timedelta(milliseconds=1)
            yield from game(Mode.RACE if count > 1 else Mode.SOLO, began, count)
            left -= count


def made_up_results(
    deal: int, mode: Mode, players: Iterable[int], began: object, rng: random.Random
) -> list[Row]:
    rows: list[Row] = []
    for player in players:
        won = rng.random() < 0.4
        best = VARIANT.cards if won else rng.randrange(VARIANT.banked_at_start + 1, VARIANT.cards)
        rows.append(
            {
                "deal_id": deal,
                "player_id": player,
                "mode": mode.value,
                "started_at": began,
                "deadline": began,
                "scored_at": began,
                "state": (State.CLEARED if won else State.RESIGNED).value,
                "banked": best,
                "best": best,
                "best_ms": int(rng.lognormvariate(12.9, 0.35)),
            }
        )
    if mode == Mode.RACE:
        rows.sort(key=lambda row: (-row["best"], row["best_ms"]))
        for place, row in enumerate(rows, start=1):
            row |= {"place": place, "contested": True, "beat_everyone": place == 1}
    return rows


def stored_moment(moment: datetime) -> object:
    return connection.ops.adapt_datetimefield_value(moment)


def load(usual: models.Model, rows: Iterable[Row]) -> None:
    """Insert rows, each of which says how it differs from `usual`."""
    model = type(usual)
    defaults = {
        field.attname: None if value is None else field.get_db_prep_save(value, connection)
        for field in model._meta.concrete_fields
        for value in [getattr(usual, field.attname)]
    }
    numbered = ({"id": pk} | row for pk, row in enumerate(rows, start=1))
    values = ([row.get(name, default) for name, default in defaults.items()] for row in numbered)
    into = f"{model._meta.db_table} ({','.join(defaults)})"
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            marks = ",".join(["%s"] * len(defaults))
            while some := list(islice(values, 10_000)):
                cursor.executemany(f"INSERT INTO {into} VALUES ({marks})", some)
            return
        with cursor.copy(f"COPY {into} FROM STDIN") as copy:
            for each in values:
                copy.write_row(each)
        for statement in connection.ops.sequence_reset_sql(no_style(), [model]):
            cursor.execute(statement)


def analyze() -> None:
    """What PostgreSQL's autovacuum would have done while a site grew this big."""
    if connection.vendor == "postgresql":
        connection.cursor().execute("VACUUM ANALYZE")
