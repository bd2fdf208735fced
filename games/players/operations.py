from games.errors import Conflict, Forbidden
from games.players.made_up_names import guest_name
from games.players.models import Player
from games.solver.bots import Strength
from games.typed_text import fold


def create_guest(name: str | None) -> Player:
    guest = Player(named=name is not None)
    guest.set_name(guest_name() if name is None else name)
    guest.set_unusable_password()
    guest.save()
    return guest


def bot_named(name: str, strength: Strength) -> Player:
    bot, _ = Player.objects.get_or_create({"name": name}, name_key=fold(name), bot=strength)
    return bot


def check_not_banned(player: Player) -> None:
    if player.banned:
        raise Forbidden("banned")


def has_history(player: Player) -> bool:
    """Whether anything is theirs: a game, a seat, or whatever else points to a player."""
    return any(
        relation.related_model._default_manager.filter(**{relation.field.name: player}).exists()
        for relation in Player._meta.related_objects
    )


def identities_of(player: Player) -> list[int]:
    """Their id, and those of the guests who were merged into them."""
    return [player.pk, *Player.objects.filter(merged_into=player).values_list("pk", flat=True)]


def lock_player(player: Player, *, even_if_banned: bool = False) -> None:
    """Make one player's requests take turns, until the transaction ends.

    It refuses someone who was merged, deleted or banned while their request was on its way.
    """
    stored = Player.objects.select_for_update(no_key=True).filter(pk=player.pk, is_active=True)
    banned = next(iter(stored.values_list("banned", flat=True)), None)
    if banned is None:
        raise Conflict("player_gone")
    if banned and not even_if_banned:
        raise Forbidden("banned")
