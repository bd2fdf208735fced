"""What becomes of memberships in a merge, and of a club when nobody is left."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef

from games import clock
from games.clubs.access import lock_club
from games.clubs.attendance import pass_on_answer
from games.clubs.membership import MAX_CLUBS_EACH
from games.clubs.models import Club, Membership
from games.errors import Conflict
from games.players.models import Player
from games.races.changes import advance_room
from games.races.loading import lock_room
from games.races.screens import end_all_screens

EMPTY_CLUB_LIFE = timedelta(days=30)
"""Until then its link works, and whoever joins first runs it."""


def check_clubs_fit(guest: Player, account: Player) -> None:
    brought, held = (
        set(player.memberships.filter(left_on=None).values_list("club", flat=True))
        for player in (guest, account)
    )
    if brought - held and (total := len(brought | held)) > MAX_CLUBS_EACH:
        raise Conflict("merge_exceeds_clubs", total=total, most=MAX_CLUBS_EACH)


def hand_over_memberships(guest: Player, account: Player) -> None:
    """Each club keeps one stay: a current one, or else a removal. Of two alike, the earlier."""
    stays = Membership.objects.filter(
        player__in=[guest, account], club__in=guest.memberships.values("club")
    )
    last_first = sorted(
        stays,
        key=lambda stay: (stay.left_on is not None, not stay.removed, stay.joined_on, stay.pk),
        reverse=True,
    )
    kept = {stay.club_id: stay for stay in last_first}
    dropped = [stay for stay in last_first if stay != kept[stay.club_id]]
    for stay in dropped:
        pass_on_answer(stay, kept[stay.club_id])
    stays.filter(pk__among=[stay.pk for stay in dropped]).delete()
    guest.memberships.update(player=account)
    Club.objects.filter(leader=guest).update(leader=account)


@transaction.atomic
def delete_club(club: Club) -> None:
    """Its room becomes an ordinary one, and expires as they do."""
    lock_club(club)
    room = lock_room(club.room_id)
    club.delete()
    room.for_club = room.members_only = False
    end_all_screens(room)  # They would begin to show its code.
    advance_room(room)


def delete_empty_clubs() -> None:
    members = Membership.objects.filter(club=OuterRef("pk"), left_on=None)
    empty = Club.objects.filter(~Exists(members), changed_at__lt=clock.now() - EMPTY_CLUB_LIFE)
    for club_id in list(empty.values_list("pk", flat=True)):
        with transaction.atomic():
            if club := empty.filter(pk=club_id).select_for_update(skip_locked=True).first():
                delete_club(club)
