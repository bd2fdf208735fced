"""Starting attempts.

Outside a race, the clock starts when the cards are first sent, so a slow link costs no time.
"""

from collections.abc import Container
from datetime import datetime, timedelta

from django.db import transaction

from games import clock
from games.attempts.ending import end_attempt
from games.attempts.models import Attempt, Mode, State, Unranked
from games.deals.models import Deal
from games.deals.pool import PoolIsDry, claim_deal, deal_from_seed
from games.engine.shuffle import clean_seed
from games.engine.variant import Variant
from games.errors import Conflict, Forbidden
from games.players.models import Player
from games.players.operations import lock_player
from games.typed_text import fold

SOLO_TIME_LIMIT = timedelta(days=7)


def new_attempt(
    player: Player,
    deal: Deal,
    mode: Mode,
    *,
    started_at: datetime | None = None,
    deadline: datetime | None = None,
    **fields: object,
) -> Attempt:
    """An unsaved attempt at its opening position. With no start, its clock awaits its cards."""
    awaits_cards, started_at = started_at is None, started_at or clock.now()
    return Attempt(
        player=player,
        deal=deal,
        slug=deal.slug,
        mode=mode,
        started_at=started_at,
        awaits_cards=awaits_cards,
        deadline=deadline or started_at + SOLO_TIME_LIMIT,
        banked=deal.variant.banked_at_start,
        best=deal.variant.banked_at_start,
        **fields,
    )


def unfinished_solo(player: Player, variant: Variant, seed: str | None = None) -> Attempt | None:
    """The solo game to resume; given a seed, only if it was started from that seed."""
    games = Attempt.objects.filter(
        player=player, slug=variant.slug, mode=Mode.SOLO, state=State.PLAYING
    )
    attempt = games.select_related("deal").first()
    if attempt is None or seed is None:
        return attempt
    same_seed = not attempt.deal.secret and fold(attempt.deal.seed) == fold(clean_seed(seed))
    return attempt if same_seed else None


@transaction.atomic
def start_solo(
    player: Player,
    variant: Variant,
    *,
    seed: str | None = None,
    difficulty: str = "any",
    may_resign: Container[int] | None = None,
) -> Attempt:
    """Start a solo game, resigning the player's last of that variant.

    Given `may_resign`, the games that they were warned about, it refuses to resign any other.
    """
    lock_player(player)
    last = unfinished_solo(player, variant)
    if last and may_resign is not None and last.pk not in may_resign:
        raise Conflict("unfinished_game", variant=variant.name)
    deal = claim_deal(variant, difficulty) if seed is None else deal_from_seed(variant, seed)
    if deal is None:
        raise PoolIsDry
    if last:
        end_attempt(last.pk, State.RESIGNED)
    unranked = "" if seed is None else Unranked.SEED
    attempt = new_attempt(player, deal, Mode.SOLO, unranked=unranked)
    attempt.save()
    return attempt


@transaction.atomic
def race_ghosts(player: Player, deal: Deal, against: int | None = None) -> Attempt:
    """Start a race against a closed deal's games, or go back to the player's unfinished one."""
    if deal.secret:
        raise Forbidden("deal_secret_to_play")
    lock_player(player)
    if unfinished := player.attempts.resumable().filter(deal=deal, mode=Mode.GHOST).first():
        return unfinished
    attempt = new_attempt(player, deal, Mode.GHOST, unranked=Unranked.CLOSED, against=against)
    attempt.save()
    return attempt


def is_yet_to_begin(attempt: Attempt) -> bool:
    return attempt.awaits_cards and attempt.state == State.PLAYING


def start_clock(attempt: Attempt) -> bool:
    """Call this before a card leaves for its player. Only the first call anywhere returns True."""
    if not is_yet_to_begin(attempt):
        return False
    # On SQLite a transaction waits its turn, so the time is read inside it.
    with transaction.atomic(savepoint=False):
        now = min(clock.now(), attempt.deadline)
        waiting = Attempt.objects.filter(pk=attempt.pk, awaits_cards=True, state=State.PLAYING)
        if started := bool(waiting.update(awaits_cards=False, started_at=now)):
            attempt.awaits_cards, attempt.started_at = False, now
    return started
