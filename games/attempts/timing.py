"""Outside a race, the clock starts when the cards are first sent, so a slow link costs no time."""

from django.db import transaction

from games import clock
from games.attempts.models import Attempt, State


def is_yet_to_begin(attempt: Attempt) -> bool:
    return attempt.awaits_cards and attempt.state == State.PLAYING


def start_clock(attempt: Attempt) -> None:
    """Call this before a card leaves for its player. Only the first call anywhere has an effect."""
    if is_yet_to_begin(attempt):
        # On SQLite a transaction waits its turn, so the time is read inside it.
        with transaction.atomic(savepoint=False):
            waiting = Attempt.objects.filter(pk=attempt.pk, awaits_cards=True, state=State.PLAYING)
            waiting.update(awaits_cards=False, started_at=min(clock.now(), attempt.deadline))
