from django.http import HttpRequest
from ninja import Field, Router, Schema

from games.api.auth import allowed_to_play, caller
from games.api.clubs import CHANGES
from games.clubs import takeovers
from games.clubs.access import club_at
from games.clubs.models import Club
from games.clubs.takeover_requests import ask_to_take_over
from games.errors import Forbidden
from games.reports.paging import Id
from games.reports.takeovers import Request, waiting_requests
from games.throttles import Throttle

router = Router(tags=["Clubs"], auth=allowed_to_play)

REQUESTS = Throttle("too_many_takeovers", "10 per hour", "300 per hour")
_WHO = "The member, by default the one of that name. Or someone who has left points this month."


class Number(Schema):
    number: Id


class Confirmation(Number):
    player: Id | None = Field(None, description=_WHO)


class Requests(Schema):
    requests: list[Request]


@router.post("/clubs/{code}/takeovers", response=Number)
def ask(request: HttpRequest, code: str) -> dict[str, int]:
    """Say that you are a member in a new browser. Any of the club's addresses will do."""
    REQUESTS.charge(request)
    return {"number": ask_to_take_over(club_at(code), caller(request))}


@router.get("/clubs/{code}/takeovers", response=Requests)
def list_requests(request: HttpRequest, code: str) -> dict[str, list[Request]]:
    """For whoever runs the club: who has asked, or has joined under a member's name."""
    if (club := club_at(code)).leader_id != caller(request).pk:
        raise Forbidden("club_owner_only")
    return {"requests": waiting_requests(club)}


@router.post("/clubs/{code}/takeovers/confirm", response=Schema)
def confirm(request: HttpRequest, code: str, body: Confirmation) -> dict[str, str]:
    """For whoever runs the club: give the newcomer a membership. 409 while its member races."""
    takeovers.confirm(_to_change(request, code), body.number, body.player, by=caller(request))
    return {}


@router.post("/clubs/{code}/takeovers/decline", response=Schema)
def decline(request: HttpRequest, code: str, body: Number) -> dict[str, str]:
    """For whoever runs the club. A newcomer who had joined stays, as a member of their own."""
    takeovers.decline(_to_change(request, code), body.number, by=caller(request))
    return {}


@router.post("/clubs/{code}/takeovers/undo", response=Schema)
def undo(request: HttpRequest, code: str, body: Number) -> dict[str, str]:
    """For whoever runs the club, or the former member, within 30 days. Safe to repeat."""
    club = _to_change(request, code)
    if not takeovers.is_undone(club, body.number, seen_by=caller(request)):
        takeovers.undo(club, body.number, by=caller(request))
    return {}


def _to_change(request: HttpRequest, code: str) -> Club:
    CHANGES.charge(request)
    return club_at(code)
