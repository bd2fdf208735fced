"""Keeps the boards in step with play, inside the transactions that change it."""

from datetime import timedelta
from typing import Any

from django.db.models.signals import pre_delete
from django.dispatch import receiver

from games import clock
from games.attempts.ending import results_stored
from games.attempts.models import Attempt, Mode
from games.leaderboards.counting import count_dailies, count_totals, results_among
from games.leaderboards.models import Board, Total
from games.leaderboards.name_search import index_names
from games.leaderboards.ratings import rate_race
from games.leaderboards.storage import lock_boards
from games.players.models import Player
from games.players.operations import player_renamed

_SWEPT_AT_ONCE = 40  # More than one result adds, so sweeping keeps up.


@receiver(results_stored)
def record_results(attempts: list[Attempt], **_: Any) -> None:
    ranked = [attempt.pk for attempt in attempts if attempt.ranked]
    if not ranked:
        return
    lock_boards()
    # Read again under the lock: a ban, a void or a merge may have come first.
    stored = Attempt.objects.filter(pk__in=ranked)
    if attempts[0].mode == Mode.RACE and len(ranked) > 1:
        rate_race(stored)
    results = results_among(stored)
    index_names(count_totals(results))
    if attempts[0].mode == Mode.DAILY:
        count_dailies(results)
    _sweep_an_expired_board()


@receiver(player_renamed)
def record_name(player: Player, **_: Any) -> None:
    lock_boards()
    index_names([player.pk])


@receiver(pre_delete, sender=Player)
def leave_boards(instance: Player, **_: Any) -> None:
    """A cascade alone would leave the player counted in others' ranks."""
    lock_boards()
    count_totals([], afresh_for=[instance.pk])
    count_dailies([], afresh_for=[instance.pk])


def _sweep_an_expired_board() -> None:
    # A day's grace, since another process's clock may be a little behind.
    expired = Board.objects.filter(expires__lte=clock.now().date() - timedelta(days=1))
    board = expired.order_by("expires").values_list("pk", flat=True).first()
    if board is not None:
        rows = Total.objects.filter(board=board, by_wins__isnull=False).order_by("by_wins")
        some = list(rows.values_list("player", flat=True)[:_SWEPT_AT_ONCE])
        Total.objects.filter(board=board, player__in=some).delete()
        if len(some) < _SWEPT_AT_ONCE:
            Board.objects.filter(pk=board).delete()
