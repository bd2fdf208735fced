from datetime import datetime

from django.db import models

from games import clock
from games.attempts.models import Attempt, Mode
from games.deals.models import Deal
from games.engine.variant import Variant
from games.engine.variants import VARIANTS
from games.players.models import Player


class Room(models.Model):
    code = models.CharField(max_length=6, unique=True)
    public = models.BooleanField(default=False)
    host = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="+")
    race = models.ForeignKey("Race", models.SET_NULL, null=True, blank=True, related_name="+")
    """The latest."""

    slug = models.CharField("variant", max_length=40)
    difficulty = models.CharField(max_length=6, default="easy")
    minutes = models.PositiveSmallIntegerField()
    undo = models.BooleanField(default=True)
    open_boards = models.BooleanField(default=False)
    locked = models.BooleanField(default=False)

    start_requested = models.BooleanField(default=False)
    dealing = models.BooleanField(default=False)
    """The race would start, but the pool is dry."""
    auto_start_at = models.DateTimeField(null=True, blank=True)
    active_at = models.DateTimeField(default=clock.now)
    expired = models.BooleanField(default=False)
    due_at = models.DateTimeField(null=True, blank=True, db_index=True)
    """When time alone next changes something here."""
    version = models.PositiveIntegerField(default=0)
    """Counts changes, so that a process can tell that it missed one."""

    class Meta:
        indexes = [
            models.Index(
                fields=["slug"],
                condition=models.Q(auto_start_at__isnull=False),
                name="public_rooms_gathering",
            ),
            models.Index(fields=["slug"], condition=models.Q(dealing=True), name="awaiting_deals"),
        ]

    @property
    def variant(self) -> Variant:
        return VARIANTS[self.slug]

    @property
    def running_race(self) -> "Race | None":
        return self.race if self.race and self.race.settled_at is None else None

    def seated(self) -> models.QuerySet["Seat"]:
        return self.seats.filter(status=SeatStatus.SEATED)

    def give_seat(self, player: Player) -> "Seat":
        """Seat a player last in the order of arrival. Bots and public racers arrive ready."""
        now = clock.now()
        ready = bool(player.bot) or self.public
        seat = Seat(room=self, player=player, joined_at=now, seen_at=now, ready=ready)
        Seat.objects.bulk_create(
            [seat],
            update_conflicts=True,
            unique_fields=["room", "player"],
            update_fields=["status", "joined_at", "seen_at", "ready"],
        )
        return seat


class Race(models.Model):
    deal = models.OneToOneField(Deal, models.PROTECT, primary_key=True, related_name="race")
    room = models.ForeignKey(Room, models.SET_NULL, null=True, blank=True, related_name="races")
    number = models.PositiveIntegerField()
    """Within its room."""
    wanted_difficulty = models.CharField(max_length=6)
    undo = models.BooleanField()
    open_boards = models.BooleanField()
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField()
    """The time limit, brought forward by a first clear; once settled, when it really ended."""
    settled_at = models.DateTimeField(null=True, blank=True)

    @property
    def attempts(self) -> models.QuerySet[Attempt]:
        return Attempt.objects.filter(deal_id=self.pk, mode=Mode.RACE)

    def ms_at(self, moment: datetime) -> int:
        return clock.epoch_ms(moment) - clock.epoch_ms(self.starts_at)


class SeatStatus(models.TextChoices):
    SEATED = "seated"
    LEFT = "left"
    REMOVED = "removed"


class Seat(models.Model):
    room = models.ForeignKey(Room, models.CASCADE, related_name="seats", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="seats")
    status = models.CharField(max_length=7, choices=SeatStatus, default=SeatStatus.SEATED)
    joined_at = models.DateTimeField(default=clock.now)
    ready = models.BooleanField(default=False)
    connected = models.BooleanField(default=False)
    seen_at = models.DateTimeField(default=clock.now)
    """Each process refreshes this for its sockets, so the seats of a dead process lapse."""
    wins = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["joined_at", "pk"]
        constraints = [models.UniqueConstraint(fields=["room", "player"], name="one_seat_each")]
        indexes = [
            models.Index(fields=["seen_at"], condition=models.Q(connected=True), name="present")
        ]

    @property
    def seated(self) -> bool:
        return self.status == SeatStatus.SEATED
