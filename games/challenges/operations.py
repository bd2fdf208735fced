"""A challenge: a race that each plays at their own hour."""

import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import Case, Exists, OuterRef, QuerySet, When

from games import clock
from games.attempts.ending import end_attempt
from games.attempts.models import Attempt, Mode, State, Unranked
from games.attempts.one_try import keep_secret_until, start_try
from games.challenges.models import Challenge
from games.deals.models import Deal
from games.deals.pool import claim_deal
from games.engine.variant import Variant
from games.errors import Forbidden, NotFound
from games.players.models import Player
from games.players.operations import lock_player
from games.typed_text import squeeze

MAX_HOURS = 7 * 24
LISTED_AFTER_END = timedelta(days=7)


@transaction.atomic
def create_challenge(maker: Player, variant: Variant, hours: int) -> Challenge:
    lock_player(maker)
    closes_at = clock.now() + timedelta(hours=hours)
    # With one try each, most players should get somewhere.
    deal = keep_secret_until(claim_deal(variant, "easy"), closes_at)
    return Challenge.objects.create(deal=deal, maker=maker, code=secrets.token_hex(6))


def find_challenge(typed: str) -> Challenge:
    code = "".join(filter(str.isalnum, squeeze(typed)))
    challenge = Challenge.objects.select_related("deal", "maker").filter(code=code).first()
    if challenge is None:
        raise NotFound("no_such_challenge")
    return challenge


@transaction.atomic
def start_challenge(player: Player, challenge: Challenge) -> Attempt:
    lock_player(player)
    # Under its lock, so that closing it cannot miss a game that starts at that moment.
    now_stored = Challenge.objects.select_for_update().get(pk=challenge.pk)
    return start_try(player, challenge.deal, Mode.CHALLENGE, still_open=not now_stored.cut_short)


def close_own_challenge(player: Player, challenge: Challenge) -> None:
    if challenge.maker_id != player.pk:
        raise Forbidden("not_your_challenge")
    close_challenge(challenge, by=player)


def close_challenge(challenge: Challenge, by: Player | None = None) -> None:
    """Each step is a short transaction, and the deal opens only once no game is left on it."""
    Challenge.objects.filter(pk=challenge.pk).update(cut_short=True)
    for attempt_id in list(in_play(challenge).values_list("pk", flat=True)):
        _end_early(attempt_id, by)
    now = clock.now()
    Deal.objects.filter(pk=challenge.deal_id, closes_at__gt=now).update(closes_at=now)


@transaction.atomic
def _end_early(attempt_id: int, by: Player | None) -> None:
    """It does not count against its player, unless they are the one who ended it."""
    had_time_left = Attempt.objects.resumable().filter(pk=attempt_id)
    had_time_left.ranked().exclude(player=by).update(unranked=Unranked.CUT_SHORT)
    end_attempt(attempt_id, State.TIMED_OUT)


def in_play(challenge: Challenge) -> QuerySet[Attempt]:
    return Attempt.objects.filter(deal=challenge.deal_id, mode=Mode.CHALLENGE, state=State.PLAYING)


def recent_challenges_of(player: Player) -> QuerySet[Challenge]:
    """Those that they made or finished: open ones by their end, then ended ones, latest first."""
    now = clock.now()
    since = now - LISTED_AFTER_END
    tries = player.attempts.filter(mode=Mode.CHALLENGE, deadline__gt=since)
    made = player.challenges.filter(deal__closes_at__gt=since)
    deals = made.values("deal").union(tries.values("deal"))
    open_until = Case(When(deal__closes_at__gt=now, then="deal__closes_at"))
    return (
        Challenge.objects.filter(deal__in=deals, deal__closes_at__gt=since)
        .exclude(deal__in=tries.filter(state=State.PLAYING, deadline__gt=now).values("deal"))
        .annotate(played=Exists(tries.filter(deal=OuterRef("deal"))))
        .select_related("deal", "maker")
        .order_by(open_until.asc(nulls_last=True), "-deal__closes_at")
    )
