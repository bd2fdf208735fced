"""Takeovers as a club's leader, a newcomer and an old browser read them."""

from django.db.models import QuerySet
from pydantic import BaseModel, Field

from games import clock
from games.clubs.access import clubs_of
from games.clubs.models import TIME_TO_UNDO, Club, Takeover
from games.clubs.takeover_requests import member_names, namesake_of
from games.players.models import Player


class Request(BaseModel):
    number: int = Field(description="The newcomer is shown it too.")
    player: int
    name: str
    member: int | None = Field(description="The member who has that name, if any.")


def waiting_requests(club: Club) -> list[Request]:
    """Those under a member's name first, and then the oldest."""
    waiting = list(club.takeovers.waiting().select_related("newcomer").order_by("pk"))
    members = member_names(club) if waiting else []
    requests = [
        Request(
            number=each.pk,
            player=each.newcomer_id,
            name=each.newcomer.name,
            member=namesake_of(each.newcomer, members),
        )
        for each in waiting
    ]
    return sorted(requests, key=lambda request: request.member is None)


def own_request(club: Club, player: Player) -> Takeover | None:
    """It is waiting, or was declined."""
    return club.takeovers.requests().filter(newcomer=player).first()


def clubs_moved_from(player: Player) -> QuerySet[Club]:
    recent = Takeover.objects.filter(former=player, changed_at__gt=clock.now() - TIME_TO_UNDO)
    clubs = Club.objects.filter(pk__in=recent.values("club"))
    return clubs.exclude(pk__in=clubs_of(player)).order_by("pk")
