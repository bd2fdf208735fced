"""Keeping totals, ratings and standings in step with results, in the same transaction."""

import time
from collections.abc import Callable, Collection, Iterable

from django.db import connection, transaction
from django.db.models import Min

from games.attempts.models import (
    IN_STANDINGS,
    ONE_TRY_MODES,
    Attempt,
    AttemptQuerySet,
    Mode,
    Standing,
    Unranked,
)
from games.leaderboards.models import PersonalTotal, RatedAttempt, Total
from games.leaderboards.personal import add_to_personal_totals
from games.leaderboards.ratings import rate_again, rate_race, rate_unrated_races
from games.leaderboards.totals import add_to_totals
from games.players.models import Player

_PLAYERS_AT_ONCE = 100
_LOCK_CLASS = 1
_NEVER_COUNTED = (Unranked.BOT, Unranked.SEED, Unranked.CLOSED)


def record_results(attempts: list[Attempt]) -> None:
    """Count a game's attempts, once, in the transaction that makes them final."""
    people = {each.pk: each.player_id for each in attempts if each.unranked not in _NEVER_COUNTED}
    if not people:
        return
    _lock_results_of(people.values())
    # Read again under the lock: a ban, a void or a merge may have come first.
    stored = Attempt.objects.filter(pk__in=people)
    if attempts[0].mode == Mode.RACE:
        rate_race(stored)
    elif attempts[0].mode in ONE_TRY_MODES:
        _add_to_standings(stored)
    add_to_totals(stored)
    add_to_personal_totals(stored)


@transaction.atomic(savepoint=False)
def rebuild_players(players: Collection[int]) -> None:
    """Call this last in a transaction that changes which attempts count for these players."""
    _lock_results_of(players)
    rate_again(players)
    Total.objects.filter(player__in=players).delete()
    PersonalTotal.objects.filter(player__in=players).delete()
    add_to_totals(theirs := Attempt.objects.filter(player__in=players))
    add_to_personal_totals(theirs)
    # A deleted player's lines stay as they are, so that nobody's place changes.
    Standing.objects.filter(player__in=players, player__is_active=True).delete()
    _add_to_standings(theirs.filter(mode__in=ONE_TRY_MODES, player__is_active=True))


def absorb_results(guest: int, account: int, moved: Collection[int]) -> None:
    """Like rebuilding both, at the cost of what the guest brings.

    `moved` are the attempts that the account has just taken. Its own must count as before.
    """
    _lock_results_of([guest, account])
    Total.objects.filter(player=guest).delete()
    PersonalTotal.objects.filter(player=guest).delete()
    add_to_personal_totals(Attempt.objects.filter(pk__in=moved))
    rated_again = set()
    if since := RatedAttempt.objects.filter(attempt__in=moved).aggregate(first=Min("pk"))["first"]:
        rate_again([account], since)
        later = RatedAttempt.objects.filter(attempt__player=account, pk__gte=since)
        rated_again = set(later.values_list("attempt", flat=True)).difference(moved)
    add_to_totals(Attempt.objects.filter(pk__in=[*moved, *rated_again]), rated_again)


def rebuild_all(progress: Callable[[range], Iterable[int]] = iter) -> None:
    """Rebuild everything, in short transactions, so that play can go on meanwhile."""
    rate_unrated_races()
    people = list(Player.objects.filter(bot="").order_by("pk").values_list("pk", flat=True))
    for start in progress(range(0, len(people), _PLAYERS_AT_ONCE)):
        if start and connection.vendor == "sqlite":
            time.sleep(0.1)  # A server's waiting moves try SQLite's lock only this often.
        rebuild_players(people[start : start + _PLAYERS_AT_ONCE])


def _lock_results_of(players: Iterable[int]) -> None:
    """Make writers of one player's totals take turns, as on SQLite all writers do.

    It is the last lock of all. The player's row would not do, as that is the first.
    """
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            query = "SELECT pg_advisory_xact_lock(%s, id) FROM unnest(%s::integer[]) AS id"
            cursor.execute(query, [_LOCK_CLASS, sorted(players)])


def _add_to_standings(attempts: AttemptQuerySet) -> None:
    Standing.objects.bulk_create(
        Standing(
            attempt=each,
            deal_id=each.deal_id,
            player_id=each.player_id,
            best=each.best,
            best_ms=each.best_ms,
        )
        for each in attempts.filter(unranked__in=IN_STANDINGS, player__banned=False).defer("log")
        if each.earns_a_place
    )
