"""Deleting a player. Their attempts stay, without a name, so others' results keep their places."""

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType

from games.accounts.changes import changing_player, give_up_seats_and_games
from games.attempts.results import rebuild_players
from games.clubs.membership import end_stay
from games.players.made_up_names import DELETED, MERGED
from games.players.models import Player
from games.races.models import HEAD_START_FIELDS


def delete_player(player: Player) -> None:
    with changing_player(player) as clubs:
        erase_identity(player)
        give_up_seats_and_games(player)
        player.seats.update(**HEAD_START_FIELDS)
        for club in clubs:
            end_stay(club, player.pk)
        rebuild_players([player.pk])


def erase_identity(player: Player) -> None:
    """Leave a row that names nobody, and that no session or password opens."""
    player.name = MERGED if player.merged_into_id else DELETED
    player.name_key, player.named = "", False
    player.username, player.recovery_code_hash, player.last_login = None, "", None
    player.is_active = player.is_staff = player.is_superuser = False
    player.set_unusable_password()
    player.save()
    # The admin's history quotes the name of each player whom an operator changed.
    kind = ContentType.objects.get_for_model(Player)
    LogEntry.objects.filter(content_type=kind, object_id=player.pk).update(object_repr=DELETED)
