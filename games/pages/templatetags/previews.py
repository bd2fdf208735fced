"""Titles for a pasted link. Each names only someone whom the link would show anyway."""

from django import template

from games.challenges.models import Challenge
from games.clubs.models import Club
from games.players.models import Player
from games.races.models import Room
from games.reports.series import isolated

register = template.Library()


@register.filter
def club_invitation(club: Club) -> str:
    name = isolated(club.name)
    if leader := _inviter(club.leader):
        return f"{leader} invites you to the club {name}"
    return f"You are invited to the club {name}"


@register.filter
def club_room_invitation(club: Club) -> str:
    """It names no member, as this link admits nobody."""
    return f"{isolated(club.name)} invites its members to a race"


@register.filter
def room_invitation(room: Room) -> str:
    if not room.public and (host := _inviter(room.host)):
        return f"{host} invites you to a race at {room.variant.name}"
    return f"You are invited to a race at {room.variant.name}"


@register.filter
def challenge_invitation(challenge: Challenge) -> str:
    game = challenge.deal.variant.name
    if maker := _inviter(challenge.maker):
        return f"{maker} challenges you at {game}"
    return f"You are challenged at {game}"


def _inviter(player: Player | None) -> str | None:
    """A made-up name would mean nothing to their friends. Deletion leaves such a name too."""
    return isolated(player.name) if player and player.named and not player.banned else None
