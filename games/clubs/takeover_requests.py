"""Asking to take over a membership from a new browser. `takeovers.py` grants it."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import QuerySet

from games.clubs.access import clubs_of, lock_club
from games.clubs.models import Club, Membership
from games.errors import Forbidden
from games.players.models import Player
from games.players.operations import lock_player
from games.races.changes import save_room
from games.races.loading import lock_room
from games.typed_text import bare_letters

MAX_REQUESTS = 200
"""Enough for a full club at a new address. One more drops the oldest."""


@transaction.atomic
def ask_to_take_over(club: Club, player: Player) -> int:
    """Returns the request's number. It names no member, so asking tells nothing of who is one."""
    lock_player(player)
    lock_club(club)
    if club.memberships.filter(player=player, removed=True).exists():
        raise Forbidden("removed_from_club")
    if waiting := club.takeovers.waiting().filter(newcomer=player).first():
        return waiting.pk
    requests = club.takeovers.filter(former=None)
    requests.filter(newcomer=player).delete()
    request = club.takeovers.create(newcomer=player)
    requests.exclude(pk__in=requests.order_by("-pk")[:MAX_REQUESTS]).delete()
    show_in_room(club)
    return request.pk


def ask_if_namesake(club: Club, joiner: Player) -> None:
    if namesake_of(joiner, member_names(club)):
        ask_to_take_over(club, joiner)


def member_names(club: Club) -> list[tuple[int, str]]:
    """In order of joining, as `namesake_of` compares them."""
    names = club.members().values_list("player", "player__name")
    return [(player, bare_letters(name)) for player, name in names]


def namesake_of(newcomer: Player, members: Iterable[tuple[int, str]]) -> int | None:
    wanted = bare_letters(newcomer.name)
    return next((pk for pk, name in members if name == wanted and pk != newcomer.pk), None)


def takes_spelling(newcomer: Player, member: Player, club: Club) -> bool:
    """A guest who typed the member's name carelessly, and is known by it in no other club."""
    if newcomer.username or newcomer.name == member.name:
        return False
    is_namesake = bare_letters(newcomer.name) == bare_letters(member.name)
    return is_namesake and not clubs_of(newcomer).exclude(pk=club.pk).exists()


def leavers_with_points(club: Club) -> QuerySet[Membership]:
    """Those who have left a row in the open month, which may be a member's other browser."""
    scored = club.scores.filter(day__gte=club.open_month, hidden=False).values("player")
    left = club.memberships.filter(left_on__isnull=False, removed=False, player__in=scored)
    return left.filter(player__is_active=True, player__banned=False).order_by("pk")


def show_in_room(club: Club) -> None:
    """The room's frame counts the requests, so that they reach a leader who is racing."""
    save_room(lock_room(club.room_id))
