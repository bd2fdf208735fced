"""Requests that wait for the pool or for a search. They step aside, so that pages go on."""

import time
from collections.abc import Callable
from typing import TypeVar

from games.attempts.models import Attempt
from games.deals.pool import PoolIsDry, want
from games.engine.variant import Variant
from games.runtime.threads import step_aside

T = TypeVar("T")

LONGEST_WAIT_SECONDS = 20


def waiting_for_deals(variant: Variant, operation: Callable[[], T]) -> T:
    """Run `operation`, and again for as long as it finds the pool dry, up to a limit."""
    give_up_at = time.monotonic() + LONGEST_WAIT_SECONDS
    while True:
        try:
            return operation()
        except PoolIsDry:
            want(variant)
            if time.monotonic() > give_up_at:
                raise
            step_aside("deals", most=16)
            time.sleep(0.1)


def waiting_for_hint(attempt: Attempt, search: Callable[[Attempt], T]) -> T:
    step_aside("hints", most=12, player=attempt.player_id)
    return search(attempt)


def waiting_for_search(attempt: Attempt, search: Callable[[Attempt], T]) -> T:
    step_aside("searches", most=6, player=attempt.player_id)
    return search(attempt)
