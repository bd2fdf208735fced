"""Changing a player's name."""

from django.db import transaction

from games.players.models import Player
from games.races.changes import show_rooms_of


@transaction.atomic
def rename(player: Player, name: str) -> None:
    player.set_name(name)
    player.named = True
    player.save(update_fields=["name", "name_key", "named"])
    show_rooms_of(player)
