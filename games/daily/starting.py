"""Starting the daily."""

from datetime import date

from django.db import IntegrityError, transaction

from games.attempts.models import Attempt, Mode
from games.attempts.one_try import keep_secret_until, start_try
from games.daily.calendar import deal_of, first_day
from games.daily.days import closing_time, is_today_somewhere, newest_today, oldest_today, today
from games.daily.models import Daily
from games.deals.models import Deal
from games.deals.pool import claim_daily_deal
from games.engine.variant import Variant
from games.errors import Refusal
from games.players.models import Player


def start_daily(player: Player, variant: Variant, day: date | None = None) -> Attempt:
    """The player's one attempt at that date's deal, which is by default the UTC date's."""
    day = day or today()
    # Found first, as on SQLite every move waits behind the transaction.
    deal = deal_of(variant, day) or _choose(variant, day)
    return start_try(player, deal, Mode.DAILY, still_open=is_today_somewhere(day))


def _choose(variant: Variant, day: date) -> Deal:
    if not is_today_somewhere(day):
        raise Refusal("not_today", day=day, oldest=oldest_today(), newest=newest_today())
    try:
        with transaction.atomic():
            deal = keep_secret_until(claim_daily_deal(variant), closing_time(day))
            first_day(day)  # Settled before an earlier date can be dealt.
            Daily.objects.create(deal=deal, day=day, slug=variant.slug)
            return deal
    except IntegrityError:  # Another process chose first; our deal is back in the pool.
        return Deal.objects.get(daily__day=day, daily__slug=variant.slug)
