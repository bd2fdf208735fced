from datetime import datetime, time
from typing import Annotated

from django.http import HttpRequest
from ninja import Field, Query, Router, Schema
from pydantic import AfterValidator, AwareDatetime

from games.api.auth import allowed_to_play, anyone, caller
from games.clubs import attendance, leadership, membership
from games.clubs.access import check_member, clubs_of, find_club
from games.clubs.models import Club
from games.clubs.parameters import MonthWanted, known_zone
from games.clubs.race_night import Night, next_night
from games.engine.variants import find_variant
from games.players.sessions import visitor
from games.reports.clubs import ClubReport, League, Member
from games.reports.paging import Id
from games.throttles import ROOMS, Throttle, address_of
from games.zones import reader_zone

router = Router(tags=["Clubs"], auth=allowed_to_play)

NEW_CLUBS = Throttle("too_many_clubs", "20 per hour")
CHANGES = Throttle("too_many_club_changes", "60 per minute")

Zone = Annotated[str, AfterValidator(known_zone)]


class Place(Schema):
    zone: Zone | None = Field(None, description="Such as `Europe/London`. By default UTC.")


class Name(Schema):
    name: str


class Game(Schema):
    variant: str


class NewClub(Name, Game, Place):
    series: Id | None = Field(None, description="Keep the group of this series, once it is over.")


class WeeklyTime(Place):
    weekday: int = Field(ge=0, le=6, description="Monday is 0.")
    at: time


class Answer(Schema):
    night: AwareDatetime = Field(description="The club's `next_night`.")
    coming: bool = True


class Who(Schema):
    player: Id


class ClubCode(Schema):
    code: str


class ClubName(ClubCode, Name):
    pass


class Clubs(Schema):
    clubs: list[ClubName]


class ClubDetails(ClubName):
    variant: str = Field(description="The game whose daily counts today.")
    leader: int
    room: str = Field(description="The code of its room, which only members can enter.")
    next_night: datetime | None
    coming: list[int] = Field(description="The members who have said that they will be there.")
    members: list[Member]


@router.post("/clubs", response=ClubCode)
def create_club(request: HttpRequest, body: NewClub) -> Club:
    """Make a club, which you are in and run."""
    terms = caller(request), body.name, find_variant(body.variant), _zone(body)
    NEW_CLUBS.charge(request)
    ROOMS.by_address.spend(address_of(request))
    return (
        membership.keep_group(*terms, body.series)
        if body.series
        else membership.create_club(*terms)
    )


@router.get("/me/clubs", response=Clubs)
def list_clubs(request: HttpRequest) -> dict[str, list[Club]]:
    """The clubs that you are in."""
    return {"clubs": list(clubs_of(caller(request)))}


@router.get("/clubs/{code}", response=ClubDetails, auth=anyone)
def read_club(request: HttpRequest, code: str) -> ClubDetails:
    """403 for others than members."""
    club = _to_read(request, code)
    return ClubDetails(
        code=club.code,
        name=club.name,
        variant=club.variant.slug,
        leader=club.leader_id or 0,
        room=club.room.code,
        next_night=next_night(club),
        coming=attendance.who_is_coming(club),
        members=ClubReport(club).members,
    )


@router.get("/clubs/{code}/league", response=League, auth=anyone)
def read_league(request: HttpRequest, code: str, wanted: Query[MonthWanted]) -> League:
    """A month's table, of those who have points, with today's results so far. 403 for others than
    members."""
    return ClubReport(_to_read(request, code)).league(wanted.first_day())


@router.post("/clubs/{code}/join", response=ClubCode)
def join_club(request: HttpRequest, code: str, body: Place | None = None) -> Club:
    """Safe to repeat. Your dailies count from today's date in `zone`. 409 if the club is full."""
    membership.join_club(club := _to_change(request, code), caller(request), _zone(body))
    return club


@router.post("/clubs/{code}/leave", response=Schema)
def leave_club(request: HttpRequest, code: str) -> dict[str, str]:
    """Safe to repeat. If you ran it, its longest-standing member now does."""
    membership.leave_club(_to_change(request, code), caller(request).pk)
    return {}


@router.post("/clubs/{code}/coming", response=ClubCode)
def say_coming(request: HttpRequest, code: str, body: Answer) -> Club:
    """Say whether you will be at the next race night. 409 if `night` has passed or was moved."""
    club = _to_change(request, code)
    attendance.say_coming(club, caller(request), body.night, coming=body.coming)
    return club


@router.post("/clubs/{code}/name", response=ClubCode)
def rename_club(request: HttpRequest, code: str, body: Name) -> Club:
    """Rename it. This and the club's endpoints after it are for whoever runs the club."""
    leadership.rename_club(club := _to_change(request, code), caller(request), body.name)
    return club


@router.post("/clubs/{code}/game", response=ClubCode)
def change_game(request: HttpRequest, code: str, body: Game) -> Club:
    """Count another game's daily, from the next month that has begun in no time zone."""
    variant = find_variant(body.variant)
    leadership.change_game(club := _to_change(request, code), caller(request), variant)
    return club


@router.post("/clubs/{code}/night", response=ClubCode)
def set_night(request: HttpRequest, code: str, body: WeeklyTime) -> Club:
    """Set race night's weekly time, by the clocks of `zone`."""
    night = Night(body.weekday, time(body.at.hour, body.at.minute), _zone(body))
    leadership.set_night(club := _to_change(request, code), caller(request), night)
    return club


@router.post("/clubs/{code}/no-night", response=ClubCode)
def clear_night(request: HttpRequest, code: str) -> Club:
    """Have no weekly time."""
    leadership.set_night(club := _to_change(request, code), caller(request), None)
    return club


@router.post("/clubs/{code}/link", response=ClubCode)
def renew_link(request: HttpRequest, code: str) -> Club:
    """Get a new code. The old one then works only for members."""
    leadership.renew_link(club := _to_change(request, code), caller(request))
    return club


@router.post("/clubs/{code}/leader", response=ClubCode)
def hand_on(request: HttpRequest, code: str, body: Who) -> Club:
    """Let another member run it."""
    leadership.hand_on(club := _to_change(request, code), caller(request), body.player)
    return club


@router.post("/clubs/{code}/remove", response=ClubCode)
def remove_member(request: HttpRequest, code: str, body: Who) -> Club:
    """That player cannot join again until the link is renewed."""
    leadership.remove_member(club := _to_change(request, code), caller(request), body.player)
    return club


def _to_read(request: HttpRequest, code: str) -> Club:
    check_member(club := find_club(code, visitor(request)), visitor(request))
    return club


def _to_change(request: HttpRequest, code: str) -> Club:
    CHANGES.charge(request)
    return find_club(code, caller(request))


def _zone(body: Place | None) -> str:
    return (body and body.zone) or reader_zone() or "UTC"
