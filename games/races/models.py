from collections import Counter
from datetime import datetime, timedelta

from django.db import models

from games import clock
from games.attempts.models import Attempt, AttemptQuerySet, Mode
from games.deals.models import Deal, OfVariant
from games.players.models import Player
from games.rounds.models import Score

EMBLEMS = 12
"""How many there are in emblems.css, each a colour and a picture."""
TIME_TO_RELOAD = timedelta(seconds=5)
GRACE = timedelta(seconds=60)
"""How long a seat counts as connected after a drop."""


class Room(OfVariant):
    code = models.CharField(max_length=6, unique=True)
    public = models.BooleanField(default=False)
    for_club = models.BooleanField(default=False, db_default=False)
    """It never expires."""
    members_only = models.BooleanField(default=False, db_default=False)
    """A room that was kept for a club stays its host's until it has been empty for a day."""
    host = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="+")
    race = models.ForeignKey("Race", models.SET_NULL, null=True, blank=True, related_name="+")
    """The latest."""

    difficulty = models.CharField(max_length=6, default="easy")
    minutes = models.PositiveSmallIntegerField()
    rounds = models.PositiveSmallIntegerField(default=3)
    last_call = models.PositiveSmallIntegerField(default=3)
    """The minutes allowed after a person's first clear; 0 for all that are left."""
    undo = models.BooleanField(default=True)
    open_boards = models.BooleanField(default=False)
    head_starts = models.BooleanField(default=False, db_default=False)
    """Whether the server sets them. One that the host has fixed holds either way."""
    locked = models.BooleanField(default=False)

    start_requested = models.BooleanField(default=False)
    dealing_since = models.DateTimeField(null=True, blank=True)
    """Set while the race would start, but the pool is dry."""
    auto_start_at = models.DateTimeField(null=True, blank=True)
    """When a public room's gathering ends, or the break between two rounds."""
    start_by = models.DateTimeField(null=True, blank=True)
    """When someone who is ready will have waited long enough. No host can put it off."""
    watchers = models.JSONField(default=list, blank=True)
    """The ids of the latest people who came without a seat. A lock does not shut them out."""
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
            models.Index(
                fields=["slug", "dealing_since"],
                condition=models.Q(dealing_since__isnull=False),
                name="awaiting_deals",
            ),
        ]

    @property
    def running_race(self) -> "Race | None":
        return self.race if self.race and self.race.settled_at is None else None

    @property
    def running_series(self) -> "Series | None":
        series = self.race.series if self.race else None
        return series if series and series.finished_at is None else None

    def head_start_of(self, seat: "Seat") -> int:
        """For its next race, in tenths."""
        if seat.fixed_head_start is not None:
            return seat.fixed_head_start
        return seat.suggested_head_start if self.head_starts else 0

    def allows_head_starts(self) -> bool:
        return self.head_starts or self.seats.filter(fixed_head_start__gt=0).exists()

    @property
    def next_start_at(self) -> datetime | None:
        return min(filter(None, [self.auto_start_at, self.start_by]), default=None)

    def seated(self) -> models.QuerySet["Seat"]:
        return self.seats.filter(status=SeatStatus.SEATED)

    def give_seat(self, player: Player) -> "Seat":
        """Seat a player last in the order of arrival. Bots and public racers arrive ready."""
        now = clock.now()
        ready = bool(player.bot) or self.public
        arrival = {"status": SeatStatus.SEATED, "joined_at": now, "seen_at": now, "ready": ready}
        arrival["asked_to_race"] = arrival["practising"] = False
        first_time = arrival | {"emblem": self.emblem_for(player.pk)}
        seat, _ = self.seats.update_or_create(
            player=player, defaults=arrival, create_defaults=first_time
        )
        return seat

    def emblems(self) -> dict[int, int]:
        """By player. One is kept for each member of the room's club who has yet to sit here."""
        kept = self.club.memberships.values_list("player", "emblem") if self.for_club else ()
        return dict(kept) | dict(self.seats.order_by().values_list("player", "emblem"))

    def emblem_for(self, player_id: int) -> int:
        """The search starts from the player's id, so most people keep theirs from room to room."""
        given = self.emblems()
        if player_id in given:
            return given[player_id]
        here = set(self.seated().values_list("player", flat=True))
        if self.for_club:
            here.update(self.club.members().values_list("player", flat=True))
        in_use, ever = Counter(map(given.get, here)), Counter(given.values())
        choices = [(player_id + step) % EMBLEMS for step in range(EMBLEMS)]
        return min(choices, key=lambda emblem: (in_use[emblem], ever[emblem]))


class Series(models.Model):
    """Rounds that add up to a champion. It outlives its room; series.py works out its table."""

    room = models.ForeignKey(Room, models.SET_NULL, null=True, blank=True, related_name="series")
    rounds = models.PositiveSmallIntegerField()
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name_plural = "series"


class Milestone(models.TextChoices):
    FIRST_SOLVE = "first_solve"
    FIRST_UNAIDED = "first_unaided"
    """Every earlier solve had a head start."""
    BEST_TIME = "best_time"
    MOST_CARDS = "most_cards"
    """A personal best before a first solve."""


class SeriesScore(Score):
    series = models.ForeignKey(Series, models.CASCADE, related_name="scores")
    milestone = models.CharField(
        max_length=13, choices=Milestone, blank=True, default="", db_default=""
    )
    """See highlights.py."""


class EndReason(models.TextChoices):
    TIME_LIMIT = "time_limit"
    LAST_CALL = "last_call"
    IDLE = "idle"
    GONE = "gone"
    FINISHED = "finished"
    OUTAGE = "outage"


class Race(models.Model):
    deal = models.OneToOneField(Deal, models.PROTECT, primary_key=True, related_name="race")
    room = models.ForeignKey(Room, models.SET_NULL, null=True, blank=True, related_name="races")
    number = models.PositiveIntegerField()
    """Within its room."""
    series = models.ForeignKey(Series, models.PROTECT, null=True, blank=True, related_name="races")
    """Null for a race from before there were series."""
    round = models.PositiveSmallIntegerField(default=1)
    emblems = models.JSONField(default=dict, blank=True)
    """By attempt id. The seats that they come from go with the room."""
    wanted_difficulty = models.CharField(max_length=6)
    undo = models.BooleanField()
    open_boards = models.BooleanField()
    allows_head_starts = models.BooleanField(default=False, db_default=False)
    """Otherwise a latecomer brings none, as that would take the race off the leaderboards."""
    last_call = models.PositiveSmallIntegerField(default=3)
    by_timer = models.BooleanField(default=False, db_default=False)
    """A private room's timer started it, so a racer may not have been there to play."""
    starts_at = models.DateTimeField()
    limit_at = models.DateTimeField()
    ends_at = models.DateTimeField()
    """The time limit, brought forward by a first clear; once settled, when it really ended."""
    cut_off_at = models.DateTimeField(null=True, blank=True)
    """When it will end sooner than that, unless a racer moves, answers or comes back."""
    ends_because = models.CharField(max_length=10, choices=EndReason, default=EndReason.TIME_LIMIT)
    waiting_since = models.DateTimeField(null=True, blank=True)
    """Since when someone has been waiting for the racers."""
    answered_at = models.DateTimeField(null=True, blank=True)
    """The last answer to "Still playing?"."""
    settled_at = models.DateTimeField(null=True, blank=True)

    @property
    def attempts(self) -> AttemptQuerySet:
        return Attempt.objects.filter(deal_id=self.pk, mode=Mode.RACE)

    @property
    def interrupted(self) -> bool:
        return self.ends_because == EndReason.OUTAGE

    @property
    def entry_until(self) -> datetime:
        """A player who could enter any later could first see that the others are doing badly."""
        return min(self.starts_at + timedelta(minutes=2), self.ends_at)

    def emblem_of(self, attempt_id: int) -> int:
        return int(self.emblems.get(str(attempt_id), attempt_id % EMBLEMS))

    def moment_at(self, ms: int) -> datetime:
        return self.starts_at + timedelta(milliseconds=ms)

    def ms_at(self, moment: datetime) -> int:
        return clock.epoch_ms(moment) - clock.epoch_ms(self.starts_at)


class SeatStatus(models.TextChoices):
    SEATED = "seated"
    LEFT = "left"
    REMOVED = "removed"


HEAD_START_FIELDS = {
    "fixed_head_start": None,
    "suggested_head_start": 0,
    "slowness": 0.0,
    "rounds_measured": 0,
}
"""All that a seat holds for its player's head start, as it is at first."""


class Seat(models.Model):
    room = models.ForeignKey(Room, models.CASCADE, related_name="seats", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="seats")
    status = models.CharField(max_length=7, choices=SeatStatus, default=SeatStatus.SEATED)
    joined_at = models.DateTimeField(default=clock.now)
    ready = models.BooleanField(default=False)
    asked_to_race = models.BooleanField(default=False, db_default=False)
    """As `ready`, but the host's change of settings does not take it back."""
    practising = models.BooleanField(default=False, db_default=False)
    """They are taking the guided practice, so no race starts their clock."""
    connected = models.BooleanField(default=False)
    dropped = models.BooleanField(default=False)
    """Their last socket has closed. The seat counts as connected for a while yet."""
    seen_at = models.DateTimeField(default=clock.now)
    """Each process refreshes this for its sockets, so the seats of a dead process lapse."""
    emblem = models.PositiveSmallIntegerField(default=0)
    parting = models.BooleanField(default=False, db_default=False)
    """They are no longer in the room's club. A racer stays for the race's end and its results."""
    invited = models.BooleanField(default=False, db_default=False)
    """They were still seated in a kept room when it became its club's."""
    screen_code = models.CharField(max_length=8, unique=True, null=True, blank=True)
    """The end of the big screen's link that they made. See screens.py."""

    # See head_starts.py.
    fixed_head_start = models.PositiveSmallIntegerField(null=True, blank=True)
    """By the host, in tenths."""
    suggested_head_start = models.PositiveSmallIntegerField(default=0, db_default=0)
    slowness = models.FloatField(default=0.0, db_default=0.0)
    rounds_measured = models.PositiveSmallIntegerField(default=0, db_default=0)

    class Meta:
        ordering = ["joined_at", "pk"]
        constraints = [models.UniqueConstraint(fields=["room", "player"], name="one_seat_each")]
        indexes = [
            models.Index(fields=["seen_at"], condition=models.Q(connected=True), name="present")
        ]

    @property
    def seated(self) -> bool:
        return self.status == SeatStatus.SEATED

    @property
    def present(self) -> bool:
        return self.connected and not self.dropped

    @property
    def can_race(self) -> bool:
        return self.present and not self.practising

    def adopt_head_start(self, other: "Seat") -> None:
        """When two seats become one, the longer record stands. Nothing is saved."""
        if other.rounds_measured > self.rounds_measured:
            self.slowness, self.rounds_measured = other.slowness, other.rounds_measured
            self.suggested_head_start = other.suggested_head_start
        if self.fixed_head_start is None:
            self.fixed_head_start = other.fixed_head_start


class Uptime(models.Model):
    """A span in which some process was serving. See downtime.py."""

    began_at = models.DateTimeField()
    seen_at = models.DateTimeField()
