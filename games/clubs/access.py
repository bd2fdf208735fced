"""Finding a club, and who may see or run it."""

from datetime import timedelta

from django.db.models import Q, QuerySet

from games import clock
from games.clubs.models import Club, Membership
from games.errors import Forbidden, NotFound
from games.players.models import Player
from games.players.operations import check_not_banned
from games.races.models import SeatStatus
from games.typed_text import squeeze

INVITATION_LIFE = timedelta(days=60)


def clean_code(typed: str) -> str:
    return "".join(filter(str.isalnum, squeeze(typed)))


def club_at(typed: str) -> Club:
    """By any of its addresses. Only `Club.code` invites, so the others must not lead to it."""
    code = clean_code(typed)
    for field in ("code", "members_code", "old_codes__code"):
        if club := Club.objects.filter(**{field: code}).first():
            return club
    raise NotFound("no_such_club")


def find_club(typed: str, player: Player | None) -> Club:
    """For a member, or for someone who has its invitation."""
    club = club_at(typed)
    if club.code != clean_code(typed) and membership_of(club, player) is None:
        raise Forbidden("club_link_for_members")
    return club


def membership_of(club: Club, player: Player | None) -> Membership | None:
    return club.members().filter(player=player).first() if player else None


def check_member(club: Club, player: Player | None) -> Membership:
    if membership := membership_of(club, player):
        return membership
    if player:
        check_not_banned(player)
    raise Forbidden("club_members_only")


def clubs_of(player: Player) -> QuerySet[Club]:
    return Club.objects.filter(pk__in=player.memberships.current().values("club")).order_by("pk")


def clubs_inviting(player: Player) -> QuerySet[Club]:
    """Those made from a room in which the player kept a seat, until their link is renewed."""
    still_invited = Q(invited=True, seen_at__gt=clock.now() - INVITATION_LIFE)
    rooms = player.seats.filter(Q(status=SeatStatus.SEATED) | still_invited).values("room")
    clubs = Club.objects.filter(room__in=rooms, old_codes=None)
    return clubs.exclude(pk__in=player.memberships.values("club")).order_by("pk")


def lock_club(club: Club) -> None:
    """Reads it afresh. Take it after a player's lock, and before a room's."""
    try:
        club.refresh_from_db(from_queryset=Club.objects.select_for_update(no_key=True))
    except Club.DoesNotExist:
        raise NotFound("club_just_deleted") from None
