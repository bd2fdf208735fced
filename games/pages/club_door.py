"""What someone who is not a member sees at a club's addresses: at most its name, and a way in."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.clubs.access import clean_code
from games.clubs.models import Club
from games.errors import Forbidden
from games.players.operations import check_not_banned
from games.players.sessions import visitor
from games.reports.takeovers import own_request


def door_page(request: HttpRequest, club: Club, typed_code: str) -> HttpResponse:
    code = clean_code(typed_code)
    replaced = code not in (club.code, club.members_code)
    context: dict[str, object] = {
        "club": None if replaced else club,
        "variant": club.variant,
        "path": f"/clubs/{code}",
        "invited": code == club.code,
    }
    if player := visitor(request):
        check_not_banned(player)
        stay = club.memberships.filter(player=player).first()
        if stay and stay.removed:
            raise Forbidden("removed_from_club")
        moved = club.takeovers.filter(former=player).select_related("newcomer").last()
        context |= {
            "asked": own_request(club, player),
            "has_left": stay is not None,
            "moved": moved,
            "may_undo": moved and club.takeovers.undoable().filter(pk=moved.pk).exists(),
        }
    return render(request, "clubs/door.html", context, status=403 if replaced else 200)
