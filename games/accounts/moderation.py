"""What an operator may do to a player or to a result. Nobody else loses anything by it."""

from django.db.models import Q

from games.accounts.changes import changing_player, give_up_seats_and_games
from games.attempts.access import find_attempt
from games.attempts.models import Attempt, Standing, State, Unranked
from games.attempts.results import rebuild_players
from games.clubs.league import hide_score, keep_open_scores
from games.errors import Conflict
from games.players.models import Player
from games.races.models import SeriesScore


def set_banned(player: Player, banned: bool) -> None:
    """A banned player cannot play and is on no board. Lifting the ban brings everything back."""
    with changing_player(player) as clubs:
        if not player.is_active:
            raise Conflict("player_just_deleted")
        if banned:
            for club in clubs:
                keep_open_scores(club, player.pk)
            player.attempts.ranked().filter(state=State.PLAYING).update(unranked=Unranked.BANNED)
            give_up_seats_and_games(player)
        player.banned = banned
        player.save(update_fields=["banned"])
        rebuild_players([player.pk])


def void_result(attempt_id: int) -> None:
    attempt = find_attempt(attempt_id)
    if attempt.scored_at is None:
        raise Conflict("no_result_yet", attempt=attempt_id)
    with changing_player(attempt.player, Q(pk=attempt_id)) as clubs:
        for club in clubs:
            keep_open_scores(club, attempt.player_id)
            hide_score(club, attempt_id)
        Attempt.objects.filter(pk=attempt_id).update(unranked=Unranked.VOID)
        SeriesScore.objects.filter(attempt=attempt_id).update(hidden=True)
        Standing.objects.filter(attempt=attempt_id).delete()
        rebuild_players([attempt.player_id])
