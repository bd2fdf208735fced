"""The "Is that you?" panels of a club's pages and its room."""

from datetime import timedelta

from django import template

from games import clock
from games.clubs.models import Club
from games.clubs.takeover_requests import leavers_with_points, takes_spelling
from games.players.labels import labels_of
from games.players.models import Player
from games.players.sessions import visitor
from games.reports.takeovers import Request, own_request, waiting_requests

register = template.Library()

_AT_A_TIME = 3
_JUST_NOW = timedelta(minutes=10)


@register.inclusion_tag("clubs/takeovers.html", takes_context=True)
def takeover_requests(context: template.RequestContext, club: Club) -> dict[str, object]:
    """For a member: their own request or, if they run the club, everyone's."""
    player, request = visitor(context.request), context.request
    shown: dict[str, object] = {"path": club.members_path, "request": request}
    if player is None or not club.takeovers.exists():
        return shown
    if player.pk != club.leader_id:
        asked = own_request(club, player)
        return shown | {"asked": asked, "label": asked and _labels(club).get(player.pk)}
    requests = waiting_requests(club)
    just_now = club.takeovers.undoable().filter(changed_at__gt=clock.now() - _JUST_NOW)
    members = _labels(club) if requests else {}
    gone = list(leavers_with_points(club).values_list("player", flat=True)) if requests else []
    names = labels_of([*members, *gone]) if gone else {}
    return shown | {
        "requests": [_question(club, each, members) for each in requests[:_AT_A_TIME]],
        "leavers": {each: names[each] for each in gone},
        "more": max(len(requests) - _AT_A_TIME, 0),
        "members": members,
        "done": just_now[:1],
    }


def _labels(club: Club) -> dict[int, str]:
    return labels_of(list(club.members().values_list("player", flat=True)))


def _question(club: Club, request: Request, members: dict[int, str]) -> dict[str, object]:
    """One who has joined is known by their label, such as `Bo #6`, and others by the number."""
    newcomer = Player.objects.get(pk=request.player)
    namesake = Player.objects.get(pk=request.member) if request.member else None
    spelling = namesake and takes_spelling(newcomer, namesake, club) and namesake.name
    return request.model_dump() | {"label": members.get(request.player), "spelling": spelling}
