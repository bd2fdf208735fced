"""The worker's side of reviews. Those who ask take turns, and several workers may share them."""

import logging
from collections.abc import Callable
from datetime import timedelta
from functools import partial

from django.db.models import Q

from games import clock
from games.attempts.log import moves_in
from games.attempts.models import Attempt
from games.reviews.models import Review
from games.solver.review import SOLVER_VERSION, find_turning_point
from games.solver.summary import summarize

logger = logging.getLogger(__name__)

CLAIM_LASTS = timedelta(seconds=60)
"""After that, its worker is taken to have died."""


def write_next_review(give_way: Callable[[], object]) -> bool:
    """False if none is waiting. `give_way` returns once nothing more urgent needs the CPU."""
    give_way()
    unclaimed = Q(claimed_at__isnull=True) | Q(claimed_at__lt=clock.now() - CLAIM_LASTS)
    waiting = Review.objects.filter(unclaimed, summary__isnull=True)
    first = waiting.order_by("asked_at", "-by_its_player", "pk").values_list("pk", "asker").first()
    if first is None:
        return False
    attempt_id, asker = first
    claimed = waiting.filter(pk=attempt_id).update(claimed_at=clock.now())
    if claimed and (attempt := Attempt.objects.with_deal().filter(pk=attempt_id).first()):
        game = attempt.variant, attempt.deal.opening, moves_in(bytes(attempt.log))
        search = partial(
            find_turning_point, *game, attempt.deal.solution, followed=attempt.head_start_moves
        )
        try:
            point = search(between_searches=give_way)
        except Exception:
            # Left in the queue, this one game would stop the worker again every minute.
            logger.exception("The search failed in the review of attempt %s", attempt_id)
            point = search(cpu_seconds=0)
        unwritten = Review.objects.filter(summary__isnull=True)
        unwritten.filter(pk=attempt_id).update(
            summary=summarize(*game, point), solver_version=SOLVER_VERSION
        )
        # Only now, so that whoever asked during the search is ahead of the rest.
        unwritten.filter(asker=asker).update(asked_at=clock.now())
    return True
