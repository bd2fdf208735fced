"""Deleting a player. Their attempts stay, without a name, so others' results keep their places."""

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction

from games.attempts.results import rebuild_players
from games.clubs.lifecycle import leave_all_clubs
from games.players.models import Player
from games.races.seating import withdraw

NAMELESS = "Deleted player"


def delete_player(player: Player) -> None:
    with transaction.atomic():
        erase_identity(player)
        rebuild_players([player.pk])
    leave_all_clubs(player)
    withdraw(player)


def erase_identity(player: Player) -> None:
    """Leave a row that names nobody, and that no session or password opens."""
    player.name, player.name_key, player.named = NAMELESS, "", False
    player.username, player.recovery_code_hash, player.last_login = None, "", None
    player.is_active = player.is_staff = player.is_superuser = False
    player.set_unusable_password()
    player.save()
    # The admin's history quotes the name of each player whom an operator changed.
    kind = ContentType.objects.get_for_model(Player)
    LogEntry.objects.filter(content_type=kind, object_id=player.pk).update(object_repr=NAMELESS)
