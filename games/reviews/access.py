"""Asking for reviews, and what each reader may be told of one."""

from collections.abc import Callable
from typing import Any

from games import clock
from games.attempts.access import check_readable
from games.attempts.assists import was_hinted
from games.attempts.log import entry_at, moves_in
from games.attempts.models import Attempt, Mode, State
from games.deals.models import Deal
from games.engine.moves import kept_moves
from games.errors import Conflict, Unavailable
from games.players.models import Player
from games.reviews.models import VISITORS, Review
from games.reviews.wording import verdict_alone, whole_review
from games.solver.review import SOLVER_VERSION

MAX_WAITING = 500
"""Past this many, only a game's own player can add to the queue."""

Charge = Callable[[int], None]
"""Called with the number of new reviews before they are queued. It may refuse."""


def review_of(attempt: Attempt, reader: Player | None, charge: Charge) -> dict[str, Any] | None:
    """None until the worker has written it."""
    is_own = reader is not None and reader.pk == attempt.player_id
    if not is_own:
        check_readable(attempt, reader)
    if attempt.state == State.PLAYING:
        raise Conflict("game_still_on")
    summary = _summaries([attempt], reader, charge, by_its_player=is_own).get(attempt.pk)
    if summary is None:
        return None
    log, number = moves_in(bytes(attempt.log)), summary["move_number"]
    summary |= _numbering(attempt, summary)
    summary["hinted"] = number is not None and was_hinted(attempt, log, number - 1)
    if attempt.deal.secret:
        return verdict_alone(summary)
    return whole_review(attempt.variant, attempt.deal.opening, log, summary)


def turning_points(
    deal: Deal, reader: Player | None, charge: Charge
) -> tuple[list[dict[str, Any]], int]:
    """Those of a closed race's unsolved games that are known so far, and how many are to come."""
    racers = Attempt.objects.filter(took_part=True, deal=deal, mode=Mode.RACE).shown().finished()
    unsolved = list(racers.exclude(state=State.CLEARED).order_by("pk"))
    summaries = _summaries(unsolved, reader, charge, by_its_player=False)
    points = [_point(each, summaries[each.pk]) for each in unsolved if each.pk in summaries]
    return points, len(unsolved) - len(points)


def _point(attempt: Attempt, summary: dict[str, Any]) -> dict[str, Any]:
    number = summary["move_number"]
    at_ms = entry_at(bytes(attempt.log), number - 1)[1] if number else None
    return summary | _numbering(attempt, summary) | {"attempt": attempt.pk, "at_ms": at_ms}


def _numbering(attempt: Attempt, summary: dict[str, Any]) -> dict[str, int | None]:
    """Players count neither the moves that they took back nor those that were made for them."""
    if summary["move_number"] is None:
        return {"lead_in": attempt.lead_in, "own_move_number": None}
    given = attempt.lead_in
    if attempt.mode == Mode.PRACTICE:  # A rescue may have taken back some of its lead-in.
        given = sum(index < given for index in kept_moves(moves_in(bytes(attempt.log))))
    number = max(summary["winnable_until"] + 1 - given, 0)
    return {"lead_in": attempt.lead_in, "own_move_number": number}


def _summaries(
    attempts: list[Attempt], reader: Player | None, charge: Charge, *, by_its_player: bool
) -> dict[int, dict[str, Any]]:
    """The summaries that are written, by attempt. It queues the rest."""
    asker = reader.pk if reader else VISITORS
    asked_for = Review.objects.filter(pk__in=[attempt.pk for attempt in attempts])
    stored = {review.pk: review for review in asked_for if not _is_outdated(review)}
    if new := [attempt for attempt in attempts if attempt.pk not in stored]:
        if not by_its_player and Review.objects.filter(summary__isnull=True).count() >= MAX_WAITING:
            raise Unavailable("reviews_busy")
        charge(len(new))
        asked_for.filter(summary__then="unknown", solver_version__lt=SOLVER_VERSION).delete()
        Review.objects.bulk_create(
            (
                Review(each.pk, asker=asker, asked_at=clock.now(), by_its_player=by_its_player)
                for each in new
            ),
            ignore_conflicts=True,
        )
    if by_its_player and (behind := [pk for pk, each in stored.items() if _is_behind(each)]):
        Review.objects.filter(pk__in=behind).update(by_its_player=True, asker=asker)
    return {pk: each.summary for pk, each in stored.items() if each.summary is not None}


def _is_outdated(review: Review) -> bool:
    """A newer solver may settle what an older one could not."""
    unsettled = review.summary is not None and review.summary["then"] == "unknown"
    return unsettled and review.solver_version < SOLVER_VERSION


def _is_behind(review: Review) -> bool:
    """Someone else asked first, so it waits behind whatever else they asked for."""
    return review.summary is None and not review.by_its_player
