"""What an operator may do to a player or to a result."""

from django.db import transaction

from games.attempts.models import Attempt, State, Unranked
from games.attempts.results import rebuild_players
from games.clubs.league import recount_months_with
from games.clubs.lifecycle import changing_members
from games.errors import Conflict
from games.players.models import Player
from games.players.operations import lock_player
from games.races.changes import show_rooms_of
from games.races.seating import withdraw


@transaction.atomic
def set_banned(player: Player, banned: bool) -> None:
    """A banned player cannot play and is on no board. Lifting the ban brings their results back."""
    lock_player(player)
    with changing_members(player):
        player.banned = banned
        player.save(update_fields=["banned"])
    if banned:
        in_play = player.attempts.filter(state=State.PLAYING, unranked="").order_by("pk")
        locked = list(in_play.select_for_update().values_list("pk", flat=True))
        Attempt.objects.filter(pk__in=locked).update(unranked=Unranked.BANNED)
    rebuild_players([player.pk])
    # No room may be waited for while a player's results are locked.
    transaction.on_commit(lambda: withdraw(player) if banned else show_rooms_of(player))


@transaction.atomic
def void_result(attempt_id: int) -> None:
    attempt = Attempt.objects.select_for_update().get(pk=attempt_id)
    if attempt.scored_at is None:
        raise Conflict(f"Game {attempt_id} has no result yet: it, or its race, is still on.")
    attempt.unranked = Unranked.VOID
    attempt.save(update_fields=["unranked"])
    recount_months_with(attempt)
    rebuild_players([attempt.player_id])
    transaction.on_commit(lambda: show_rooms_of(attempt.player))
