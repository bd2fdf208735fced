"""The recorded attempts beside a latecomer or in a challenge. They hold counts, and no move."""

from django.core.cache import cache
from django.db.models import Case, Exists, OuterRef, Q, When

from games.attempts.assists import was_helped
from games.attempts.log import thinned, timeline_of
from games.attempts.models import TOO_FAST, Attempt, AttemptQuerySet, Mode, Unranked
from games.frames import Ghost
from games.players.labels import label_players
from games.rounds.scoring import RESULT_ORDER

MAX_GHOSTS = 8
_REMEMBERED_SECONDS = 60
"""How long a closed deal's best ghosts are cached. A late result or a lifted ban shows after it."""


def ghosts_for(attempt: Attempt) -> list[Ghost]:
    rivals = _best_rivals(attempt)
    if (sender := _senders_attempt(attempt)) and sender not in rivals:
        rivals = [*(each for each in rivals if each.player_id != sender.player_id), sender]
    labels = label_players(each.player for each in sorted(rivals, key=lambda each: each.pk))
    return [
        {
            "id": rival.pk,
            "name": labels[rival.player_id],
            "bot": rival.player.bot or None,
            "timeline": thinned(timeline_of(attempt.deal, bytes(rival.log))),
            "best": rival.best,
            "time_ms": rival.best_ms,
            "paused": rival.paused_ms > 0,
            "helped": was_helped(rival),
            "head_start": rival.head_start,
            "own": rival.player_id == attempt.player_id,
        }
        for rival in rivals
    ]


def rivals_of(attempt: Attempt) -> AttemptQuerySet:
    """One attempt for each player, once filtered by deal: their first, or else their best later."""
    games = _comparable_with(attempt)
    better = Q(best__gt=OuterRef("best")) | Q(best=OuterRef("best")) & (
        Q(best_ms__lt=OuterRef("best_ms")) | Q(best_ms=OuterRef("best_ms"), pk__lt=OuterRef("pk"))
    )
    first = ~Q(mode=Mode.GHOST)
    preferred = games.filter(first | better, deal=attempt.deal_id, player=OuterRef("player"))
    return games.filter(first | ~Exists(preferred))


def _comparable_with(attempt: Attempt) -> AttemptQuerySet:
    return (
        Attempt.objects.finished()
        .shown()
        .filter(took_part=True)
        .exclude(mode=Mode.PRACTICE)
        .exclude(unranked=Unranked.REPEAT)
        .exclude(TOO_FAST)
        .exclude(pk=attempt.pk)
    )


def _best_rivals(attempt: Attempt) -> list[Attempt]:
    """The best attempts on this deal, those from when it was secret first."""
    rivals = rivals_of(attempt).order_by(
        Case(When(mode=Mode.GHOST, then=1), default=0), *RESULT_ORDER
    )
    # No latecomer can displace a full field, so a daily's crowd is sorted once and not for each.
    key = f"ghosts:{attempt.deal_id}"
    best = list(rivals.filter(pk__in=cache.get(key, ())).select_related("player"))
    if len(best) < MAX_GHOSTS:
        ids = list(rivals.filter(deal=attempt.deal).values_list("pk", flat=True)[:MAX_GHOSTS])
        best = list(rivals.filter(pk__in=ids).select_related("player"))
        if len(best) == MAX_GHOSTS and best[-1].mode != Mode.GHOST and not attempt.deal.secret:
            cache.set(key, ids, _REMEMBERED_SECONDS)
    return best


def _senders_attempt(attempt: Attempt) -> Attempt | None:
    """That of whoever made the challenge or sent these cards, however many did better."""
    rivals = _comparable_with(attempt).filter(deal=attempt.deal_id).select_related("player")
    if attempt.mode == Mode.CHALLENGE:
        return rivals.filter(player=attempt.deal.challenge.maker_id or 0).first()
    return rivals.filter(pk=attempt.against).first() if attempt.against else None
