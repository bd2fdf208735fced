import secrets
from datetime import date, timedelta
from typing import Self

from django.db import models
from django.db.models import Exists, OuterRef

from games import clock
from games.deals.models import OfVariant
from games.engine.variant import Variant
from games.engine.variants import VARIANTS
from games.players.models import Player
from games.players.names import MAX_NAME_CODE_POINTS
from games.races.models import Room
from games.rounds.models import Score
from games.zones import reader_today

REQUEST_LIFE = timedelta(days=14)
TIME_TO_UNDO = timedelta(days=30)


def new_code() -> str:
    """80 random bits, so guessing needs no limit."""
    return secrets.token_hex(10)


class Club(OfVariant):
    code = models.CharField(max_length=20, unique=True, default=new_code)
    """The end of its link, which is both its address and its invitation."""
    members_code = models.CharField(max_length=20, unique=True, default=new_code)
    """The end of an address that never changes, and that invites nobody."""
    name = models.CharField(max_length=MAX_NAME_CODE_POINTS)
    leader = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="+")
    banned_leader = models.ForeignKey(
        Player, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    """Runs it again if their ban is lifted."""
    room = models.OneToOneField(Room, models.PROTECT, related_name="club")
    created_at = models.DateTimeField(default=clock.now)
    changed_at = models.DateTimeField(default=clock.now)
    open_day = models.DateField()
    """The earliest date whose daily is not stored yet."""
    later_games = models.JSONField(default=dict, blank=True)
    """`slug` is its first game. These follow it, by the first day of the month that each begins."""

    # Race night is a time on one zone's wall clocks, so it follows that zone's daylight saving.
    night_weekday = models.PositiveSmallIntegerField(null=True, blank=True)
    """Monday is 0."""
    night_time = models.TimeField(null=True, blank=True)
    night_zone = models.CharField(max_length=64, blank=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/clubs/{self.code}"

    @property
    def members_path(self) -> str:
        return f"/clubs/{self.members_code}"

    @property
    def open_month(self) -> date:
        """The first day of the earliest month whose table is not stored yet."""
        return self.open_day.replace(day=1)

    @property
    def variant(self) -> Variant:
        return self.variant_on(reader_today())

    def variant_on(self, day: date) -> Variant:
        """The game whose daily counts on that date."""
        begun = [month for month in self.later_games if month <= day.isoformat()]
        return VARIANTS[self.later_games[max(begun)] if begun else self.slug]

    def members(self) -> "MembershipQuerySet":
        """In order of joining."""
        return Membership.objects.filter(club=self).current().order_by("pk")


class OldCode(models.Model):
    """A link that was renewed. It invites nobody, but members' bookmarks work."""

    code = models.CharField(max_length=20, primary_key=True)
    club = models.ForeignKey(Club, models.CASCADE, related_name="old_codes")
    replaced_at = models.DateTimeField(default=clock.now)


class MembershipQuerySet(models.QuerySet["Membership"]):
    def current(self) -> Self:
        return self.filter(left_on=None, player__banned=False)


class Membership(models.Model):
    """A player's latest stay in a club."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships")
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    joined_on = models.DateField()
    """By the member's own calendar. The dailies count from that date on."""
    left_on = models.DateField(null=True, blank=True)
    removed = models.BooleanField(default=False)
    """They cannot join again until the link is renewed."""
    zone = models.CharField(max_length=64, default="UTC")
    """Where they last opened the club."""
    emblem = models.PositiveSmallIntegerField(default=0)
    """Kept for their first seat in its room. Read it through `Room.emblems`."""
    coming_at = models.DateTimeField(null=True, blank=True)
    """The start of the race night that they said they would come to. It holds for no other."""

    objects = MembershipQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["club", "player"], condition=models.Q(left_on=None), name="a_member_once"
            )
        ]


class TakeoverQuerySet(models.QuerySet["Takeover"]):
    def requests(self) -> Self:
        recent = self.filter(former=None, changed_at__gt=clock.now() - REQUEST_LIFE)
        return recent.filter(newcomer__is_active=True, newcomer__banned=False)

    def waiting(self) -> Self:
        return self.requests().filter(declined=False)

    def undoable(self) -> Self:
        """The latest first. None can be undone once its former member is back or was removed."""
        stay = Membership.objects.filter(club=OuterRef("club"), player=OuterRef("former"))
        return self.filter(
            Exists(stay.filter(left_on__isnull=False, removed=False)),
            before__isnull=False,
            changed_at__gt=clock.now() - TIME_TO_UNDO,
            former__is_active=True,
            former__banned=False,
            newcomer__merged_into=None,
        ).order_by("-changed_at")


class Takeover(models.Model):
    """A request for a membership from a new browser. Its id is the number that people quote."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="takeovers")
    newcomer = models.ForeignKey(Player, models.CASCADE, related_name="+")
    declined = models.BooleanField(default=False)
    former = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="+")
    """Whose membership it was. Null until it is confirmed."""
    changed_at = models.DateTimeField(default=clock.now)
    """When it was asked for, and then when it was confirmed."""
    before = models.JSONField(null=True, blank=True)
    """What undoing it needs."""

    objects = TakeoverQuerySet.as_manager()


class LeagueScore(Score):
    """In a daily, or in a race in the club's room."""

    club = models.ForeignKey(
        Club, models.CASCADE, related_name="scores", db_index=False, db_constraint=False
    )
    day = models.DateField()
    place = models.PositiveSmallIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["attempt", "club"], name="one_score_a_club")]
        # Wide, so that adding up a month reads no rows.
        indexes = [
            models.Index(
                fields=["club", "day", "hidden", "player", "deal", "points"], name="league_scores"
            )
        ]


class Placing(models.Model):
    """A row of a finished month's table. As with its scores, a merge does not move it."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="placings", db_index=False)
    month = models.DateField()
    player = models.ForeignKey(Player, models.CASCADE, related_name="placings")
    rank = models.PositiveSmallIntegerField()
    points = models.PositiveIntegerField()
    days = models.PositiveSmallIntegerField()
    """How many rounds they took part in."""

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "month", "player"], name="one_placing_a_month")
        ]
        indexes = [models.Index(fields=["club", "rank", "month"], name="club_champions")]
