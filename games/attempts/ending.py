"""Ending attempts and making their results final."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction

from games import clock
from games.attempts.models import Attempt, Forfeit, LogPart, Mode, State, Unranked
from games.attempts.pace import is_too_fast
from games.attempts.results import record_results
from games.attempts.storage import Append, read_log, store_appends
from games.deals.models import Deal

SETTLING_TIME = timedelta(seconds=2)
"""After a deadline, for timely moves that are still in some process's queue."""
MAX_AT_A_TIME = 50
"""Deadlines of one kind that are dealt with in one look at the clock."""


@transaction.atomic(savepoint=False)
def store_clear(append: Append) -> bool:
    """Store the moves that clear a deal together with their result."""
    stored = store_appends([append])[0]
    if stored:
        end_attempt(append.attempt, State.CLEARED)
    return stored


@transaction.atomic(savepoint=False)
def end_attempt(attempt_id: int, state: State) -> bool:
    """Close an attempt to further moves; False if it was not in play. A race scores its own."""
    attempt = Attempt.objects.select_for_update(of=["self"]).with_deal().get(pk=attempt_id)
    if attempt.state != State.PLAYING:
        return False
    attempt.state, attempt.took_part = state, attempt.has_moved
    attempt.log = log = read_log(attempt)
    if attempt.ranked and attempt.mode == Mode.RACE and clock.now() < attempt.started_at:
        attempt.unranked = Unranked.UNSEEN
    if settings.RATE_LIMITS and is_too_fast(attempt.deal, log, attempt.lead_in):
        attempt.forfeit = Forfeit.PACE
    if attempt.mode != Mode.RACE:
        attempt.scored_at = min(clock.now(), attempt.deadline)
    attempt.save(update_fields=["state", "took_part", "log", "unranked", "forfeit", "scored_at"])
    LogPart.objects.filter(attempt=attempt).delete()
    if attempt.mode == Mode.SOLO:
        close_deal(attempt.deal)
    if attempt.mode != Mode.RACE:
        record_results([attempt])
    return True


def close_deal(deal: Deal) -> None:
    deal.closes_at, deal.bot_games = deal.closes_at or clock.now(), None
    deal.save(update_fields=["closes_at", "bot_games"])


def overdue_attempts() -> list[int]:
    """Attempts outside races whose time ran out."""
    overdue = Attempt.objects.filter(state=State.PLAYING, deadline__lt=clock.now() - SETTLING_TIME)
    return list(overdue.exclude(mode=Mode.RACE).values_list("pk", flat=True)[:MAX_AT_A_TIME])
