"""Changing a player's name."""

from hashlib import sha256

from django.db import transaction
from django.db.models import Q, QuerySet

from games.accounts.models import ReplacedName
from games.errors import Forbidden
from games.players.models import Player
from games.players.names import clean_name, letters_of
from games.players.operations import lock_player
from games.races.changes import show_rooms_of


@transaction.atomic
def rename(player: Player, name: str) -> None:
    lock_player(player, even_if_banned=True)
    name = clean_name(name)
    if _replaced(player, name).exists():
        raise Forbidden("name_taken_away")
    player.set_name(name)
    player.named = True
    player.save(update_fields=["name", "name_key", "named"])
    # The admin may ban in the same transaction, and rooms are locked after clubs.
    transaction.on_commit(lambda: show_rooms_of(player))


@transaction.atomic
def replace_name(player: Player, name: str) -> None:
    """An operator's renaming. Only an operator can give the old name back."""
    lock_player(player, even_if_banned=True)
    player.refresh_from_db(fields=["name"])
    ReplacedName.objects.get_or_create(player=player, digest=_digest(player.name))
    _replaced(player, clean_name(name)).delete()
    rename(player, name)


def _replaced(player: Player, name: str) -> QuerySet[ReplacedName]:
    theirs = Q(player=player) | Q(player__merged_into=player)
    return ReplacedName.objects.filter(theirs, digest=_digest(name))


def _digest(name: str) -> str:
    return sha256(letters_of(name).encode()).hexdigest()
