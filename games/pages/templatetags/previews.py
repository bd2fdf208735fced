"""Titles for a pasted link. Each names only someone whom the link would show anyway."""

from django import template
from django.utils.translation import gettext as _

from games.challenges.models import Challenge
from games.clubs.models import Club
from games.pages.link_languages import in_my_language, link_language
from games.players.models import Player
from games.races.models import Room
from games.reports.series import isolated

register = template.Library()
register.filter(in_my_language)
register.filter(link_language)


@register.filter
def club_invitation(club: Club) -> str:
    name = isolated(club.name)
    if leader := _inviter(club.leader):
        return _("%(name)s invites you to the club %(club)s") % {"name": leader, "club": name}
    return _("Join the club %(club)s") % {"club": name}


@register.filter
def club_room_invitation(club: Club) -> str:
    """It names no member, as this link admits nobody."""
    return _("%(club)s invites its members to a race") % {"club": isolated(club.name)}


@register.filter
def room_invitation(room: Room) -> str:
    game = _(room.variant.name)
    if not room.public and (host := _inviter(room.host)):
        return _("%(name)s invites you to a race at %(game)s") % {"name": host, "game": game}
    return _("Join a race at %(game)s") % {"game": game}


@register.filter
def challenge_invitation(challenge: Challenge) -> str:
    game = _(challenge.deal.variant.name)
    if maker := _inviter(challenge.maker):
        return _("%(name)s challenges you at %(game)s") % {"name": maker, "game": game}
    return _("A challenge at %(game)s") % {"game": game}


def _inviter(player: Player | None) -> str | None:
    """A made-up name would mean nothing to their friends. Deletion leaves such a name too."""
    return isolated(player.name) if player and player.named and not player.banned else None
