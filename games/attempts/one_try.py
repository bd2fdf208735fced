"""What a daily and a challenge both are: a secret deal, a time when it closes, one try each."""

from datetime import datetime

from django.db import transaction

from games.attempts.models import Attempt, Mode
from games.attempts.starting import new_attempt
from games.deals.models import Deal
from games.deals.pool import PoolIsDry
from games.errors import Gone
from games.players.models import Player
from games.players.operations import lock_player


def keep_secret_until(deal: Deal | None, closes_at: datetime) -> Deal:
    """Give a window to the deal that was just claimed, if the pool had one."""
    if deal is None:
        raise PoolIsDry
    deal.closes_at, deal.bot_games = closes_at, None
    deal.save(update_fields=["closes_at", "bot_games"])
    return deal


@transaction.atomic
def start_try(player: Player, deal: Deal, mode: Mode, *, still_open: bool) -> Attempt:
    """The player's one attempt. Its deadline is the deal's close, whenever its clock starts."""
    lock_player(player)
    if earlier := try_of(player, deal.pk, mode):
        return earlier
    if not (still_open and deal.secret):
        raise Gone("daily_over") if mode == Mode.DAILY else Gone("challenge_over")
    attempt = new_attempt(player, deal, mode, deadline=deal.closes_at)
    attempt.save()
    return attempt


def try_of(player: Player, deal_id: int, mode: Mode) -> Attempt | None:
    """In SQL, as on SQLite every move waits while a start asks this."""
    query = "SELECT * FROM attempts_attempt WHERE deal_id = %s AND player_id = %s AND mode = %s"
    tries = Attempt.objects.raw(query, [deal_id, player.pk, mode.value])
    return min(tries, key=lambda each: each.precedence, default=None)
