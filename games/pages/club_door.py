"""The ways into a club. Whoever is not a member sees at most its name."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.clubs.access import clean_code, clubs_inviting, membership_of
from games.clubs.models import Club
from games.errors import Forbidden
from games.players.operations import check_not_banned
from games.players.sessions import visitor
from games.races.seating import check_welcome, find_room
from games.reports.takeovers import own_request
from games.throttles import address_of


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


def club_in_room(request: HttpRequest, code: str) -> HttpResponse:
    """The part of a lobby that invites a kept group, and asks the leader about new browsers."""
    room = find_room(code, address_of(request), player := visitor(request))
    check_welcome(room, player)
    if not (room.for_club and player):
        return HttpResponse()
    member = membership_of(room.club, player) is not None
    invited = clubs_inviting(player).filter(room=room).exists()
    kept = not room.members_only and (member or invited)
    return render(request, "rooms/club.html", {"club": room.club, "member": member, "kept": kept})
