"""The "Is that you?" panels of a club's pages and its room."""

from datetime import timedelta

from django import template

from games import clock
from games.clubs.models import Club
from games.clubs.takeover_requests import leavers_with_points, takes_spelling
from games.players.labels import labels_of
from games.players.models import Player
from games.players.sessions import visitor
from games.reports.clubs import ClubReport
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
        return shown | {"asked": own_request(club, player)}
    requests = waiting_requests(club)
    just_now = club.takeovers.undoable().filter(changed_at__gt=clock.now() - _JUST_NOW)
    members = ClubReport(club).members if requests else []
    ids = [member.player for member in members]
    gone = list(leavers_with_points(club).values_list("player", flat=True)) if requests else []
    names = labels_of(ids + gone) if gone else {}
    return shown | {
        "requests": [_question(club, each, ids) for each in requests[:_AT_A_TIME]],
        "leavers": {each: names[each] for each in gone},
        "more": max(len(requests) - _AT_A_TIME, 0),
        "members": members,
        "done": just_now[:1],
    }


def _question(club: Club, request: Request, members: list[int]) -> dict[str, object]:
    newcomer = Player.objects.get(pk=request.player)
    namesake = Player.objects.get(pk=request.member) if request.member else None
    spelling = namesake and takes_spelling(newcomer, namesake, club) and namesake.name
    return request.model_dump() | {"is_member": request.player in members, "spelling": spelling}
