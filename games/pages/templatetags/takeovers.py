"""The "Is that you?" panels of a club's pages and its room."""

from datetime import timedelta

from django import template

from games import clock
from games.clubs.models import Club
from games.players.sessions import visitor
from games.reports.clubs import ClubReport
from games.reports.takeovers import own_request, waiting_requests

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
    return shown | {
        "requests": requests[:_AT_A_TIME],
        "more": max(len(requests) - _AT_A_TIME, 0),
        "members": ClubReport(club).members if requests else [],
        "done": just_now[:1],
    }
