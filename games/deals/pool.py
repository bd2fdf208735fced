"""Claiming proven deals. The worker (worker.py) puts them in the pool."""

from typing import Literal

from django.db import transaction
from django.db.models import Case, QuerySet, When

from games import clock
from games.deals.models import Deal, WantedVariant
from games.engine.moves import pack_moves
from games.engine.shuffle import clean_seed, deal_cards
from games.engine.variant import Variant
from games.errors import NotFound, Unavailable
from games.solver.grading import Difficulty
from games.solver.proving import ProvenDeal
from games.typed_text import fold

WantedDifficulty = Literal[Difficulty, "any"]


class PoolIsDry(Unavailable):
    def __init__(self) -> None:
        super().__init__("still_shuffling")


def find_deal(deal_id: int) -> Deal:
    deal = Deal.objects.filter(pk=deal_id, pooled=False).first()
    if deal is None:
        raise NotFound("no_such_deal", deal=deal_id)
    return deal


def want(variant: Variant) -> None:
    """Have the worker keep deals of this variant from now on."""
    if not variant.featured:
        WantedVariant.objects.get_or_create(slug=variant.slug)


def on_offer(variant: Variant, *, for_bots: bool = False) -> QuerySet[Deal]:
    pool = Deal.objects.filter(pooled=True, slug=variant.slug, kept_for_daily=False)
    return pool.filter(bot_games__isnull=False) if for_bots else pool


def claim_deal(variant: Variant, difficulty: str = "any", *, for_bots: bool = False) -> Deal | None:
    """Take a deal of that difficulty out of the pool, else an ungraded one, else any."""
    return _claim_from(on_offer(variant, for_bots=for_bots), difficulty)


def claim_daily_deal(variant: Variant) -> Deal | None:
    """An easy one if there is any. The kept ones go last, as only a quiet pool can replace them."""
    return _claim_from(Deal.objects.filter(pooled=True, slug=variant.slug), "easy")


@transaction.atomic(savepoint=False)
def _claim_from(pool: QuerySet[Deal], difficulty: str) -> Deal | None:
    deal = (
        pool.select_for_update(skip_locked=True)
        .order_by(
            Case(When(difficulty=difficulty, then=0), When(difficulty="", then=1), default=2),
            "kept_for_daily",
            Case(When(bot_games__isnull=True, then=0), default=1),
        )
        .first()
    )
    if deal is not None:
        deal.pooled = False
        deal.save(update_fields=["pooled"])
    return deal


def pool_deal(variant: Variant, proven: ProvenDeal, **fields: object) -> Deal:
    return Deal.objects.create(
        slug=variant.slug,
        seed=proven.seed,
        cards=b"".join(proven.opening),
        line=pack_moves(proven.line),
        pooled=True,
        **fields,
    )


def deal_from_seed(variant: Variant, typed_seed: str) -> Deal:
    """A deal that a player chose. It is no secret, and is proven only if a closed one was."""
    seed = clean_seed(typed_seed)
    cards = b"".join(deal_cards(variant, seed))
    deal = Deal(slug=variant.slug, seed=seed, cards=cards, closes_at=clock.now())
    # Nobody can type a proven deal's random seed before it exists, so it is the first with it.
    first = Deal.objects.filter(seed=fold(seed), slug=variant.slug).order_by("pk").first()
    if first and not first.secret:
        deal.line, deal.difficulty = first.line, first.difficulty
    deal.save()
    return deal
