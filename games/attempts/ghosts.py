"""The recorded runs that a latecomer races."""

from typing import Any

from django.db.models import Case, When

from games.attempts.log import timeline_of
from games.attempts.models import Attempt, Mode, State, Unranked

MOST_GHOSTS = 8


def ghosts_for(attempt: Attempt) -> list[dict[str, Any]]:
    """The best runs on this deal, those from when it was secret first."""
    runs = (
        Attempt.objects.filter(deal=attempt.deal, best__gt=attempt.variant.banked_at_start)
        .exclude(state=State.PLAYING)
        .exclude(mode=Mode.PRACTICE)
        .exclude(unranked=Unranked.VOID)
        .exclude(player__banned=True)
        .exclude(pk=attempt.pk)
        .select_related("player")
        .order_by(
            Case(When(mode=Mode.GHOST, then=2), When(unranked=Unranked.PACE, then=1), default=0),
            "-best",
            "best_ms",
        )
    )
    return [
        {
            "id": run.pk,
            "name": run.player.name,
            "bot": run.player.bot or None,
            "timeline": timeline_of(attempt.deal, bytes(run.log)),
            "best": run.best,
            "time_ms": run.best_ms,
        }
        for run in runs[:MOST_GHOSTS]
    ]
