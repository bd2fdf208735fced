"""Ending attempts and making their results final."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal

from games import clock
from games.attempts.models import Attempt, LogPart, Mode, State, Unranked
from games.attempts.pace import is_too_fast
from games.attempts.storage import Append, read_log, store_appends
from games.deals.models import Deal
from games.prepared import Prepared

SETTLING_TIME = timedelta(seconds=2)
"""After a deadline, for timely moves that are still in some process's queue."""
MOST_AT_A_TIME = 50
"""Deadlines of one kind that are dealt with in one look at the clock."""

results_stored = Signal()
"""Sent with `attempts`, exactly once for each, inside the transaction that makes them final.

A race's attempts come together, with their places, bots included.
"""


@transaction.atomic(savepoint=False)
def store_clear(append: Append) -> bool:
    """Store the moves that clear a deal together with their result."""
    stored = store_appends([append])[0]
    if stored:
        end_attempt(append.attempt, State.CLEARED)
    return stored


@transaction.atomic(savepoint=False)
def end_attempt(attempt_id: int, state: State) -> None:
    """Close an attempt to further moves, if it is in play. A race scores its attempts itself."""
    attempt = _locked.one(attempt_id)
    if attempt.state != State.PLAYING:
        return
    attempt.state = state
    attempt.log = log = read_log(attempt)
    if attempt.ranked and clock.now() < attempt.started_at:
        attempt.unranked = Unranked.UNSEEN
    checks_pace = settings.RATE_LIMITS and attempt.ranked and state == State.CLEARED
    if checks_pace and is_too_fast(attempt.deal, log):
        attempt.unranked = Unranked.PACE
    if attempt.mode != Mode.RACE:
        attempt.scored_at = min(clock.now(), attempt.deadline)
    attempt.save(update_fields=["state", "log", "unranked", "scored_at"])
    LogPart.objects.filter(attempt=attempt).delete()
    if attempt.mode == Mode.SOLO:
        close_deal(attempt.deal)
    if attempt.mode != Mode.RACE:
        results_stored.send(Attempt, attempts=[attempt])


def close_deal(deal: Deal) -> None:
    deal.closes_at, deal.bot_games = deal.closes_at or clock.now(), None
    deal.save(update_fields=["closes_at", "bot_games"])


def overdue_attempts() -> list[int]:
    """Attempts outside races whose time ran out."""
    return _due_before(clock.now() - SETTLING_TIME)


@Prepared
def _due_before(moment: datetime) -> QuerySet[Attempt, int]:
    overdue = Attempt.objects.filter(state=State.PLAYING, deadline__lt=moment)
    return overdue.exclude(mode=Mode.RACE).values_list("pk", flat=True)[:MOST_AT_A_TIME]


@Prepared
def _locked(attempt_id: int) -> QuerySet[Attempt]:
    locked = Attempt.objects.select_for_update(of=["self"]).filter(pk=attempt_id)
    return locked.select_related("deal").defer("deal__bot_games")
