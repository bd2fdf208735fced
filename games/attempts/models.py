from collections import defaultdict
from collections.abc import Iterable
from math import inf
from typing import Literal, Self, get_args

from django.db import models
from django.utils.translation import gettext_lazy as _

from games import clock
from games.deals.models import Deal, OfVariant
from games.locales import sentences
from games.players.models import Player
from games.rounds.scoring import RESULT_ORDER


class Mode(models.TextChoices):
    RACE = "race"
    DAILY = "daily"
    CHALLENGE = "challenge"
    SOLO = "solo"
    GHOST = "ghost"
    """On a closed deal, against its recorded games."""
    PRACTICE = "practice"
    """From the middle of a recorded game."""


ONE_TRY_MODES = (Mode.DAILY, Mode.CHALLENGE)
"""Modes whose times rank only on their own deal, which a second identity could have scouted."""
AFTER_CLOSING = (Mode.GHOST, Mode.PRACTICE)

Assist = Literal["hint", "rescue", "pause"]


class State(models.TextChoices):
    PLAYING = "playing"
    CLEARED = "cleared"
    RESIGNED = "resigned"
    TIMED_OUT = "timed_out"


class Unranked(models.TextChoices):
    SEED = "seed", _("Someone chose the deal code, so the cards were no secret.")
    CLOSED = "closed", _("The deal was no longer secret.")
    REPEAT = "repeat", _("Only a player's first try at a deal counts.")
    OPEN_BOARDS = "open_boards", _("Anyone could watch the cards.")
    HEAD_STARTS = "head_starts", _("A race with head starts is on no leaderboard.")
    UNSEEN = "unseen", _("The cards were never shown.")
    IDLE = "idle", _("The race started by itself, and no move was made.")
    OUTAGE = "outage", _("The server was down when the time ran out.")
    BANNED = "banned", _("A ban ended it.")
    CUT_SHORT = "cut_short", _("The challenge was ended early.")
    BOT = "bot", _("Bots are on no leaderboard.")
    VOID = "void", _("The site's operator removed this result.")
    # Only in results that the first release stored.
    HINT = "hint", _("A hint was used.")
    PAUSE = "pause", _("The game was paused.")
    PACE = "pace", _("It was faster than a person can play.")


class Forfeit(models.TextChoices):
    HINT = "hint", _("A hint was used.")
    RESCUE = "rescue", _("The game was rescued.")
    PACE = "pace", _("It was faster than a person can play.")


CAVEATS = {
    "not_counted": _("This does not count."),
    "loss": _("This counts as a loss."),
    "no_loss": _("This is not a loss."),
    **dict(Unranked.choices + Forfeit.choices),
}
"""The sentence for each code in `Attempt.caveats`."""

MAX_LISTED = 50
"""Of the games that a player can go back to."""

WIN = models.Q(unranked="", forfeit="", state=State.CLEARED)
RACE_WIN = models.Q(unranked="", beat_everyone=True)
IN_STANDINGS = ("", Unranked.CUT_SHORT)
"""The values of `unranked` with which a result is still listed on its own deal."""
SET_ASIDE = (Unranked.REPEAT, Unranked.VOID)
IDLE_SPARE = models.Q(unranked=Unranked.REPEAT, took_part=False)
"""What a merge leaves of a second device that only sat there. It is listed nowhere."""
TOO_FAST = models.Q(forfeit=Forfeit.PACE) | models.Q(unranked=Unranked.PACE)


class AttemptQuerySet(models.QuerySet["Attempt"]):
    def ranked(self) -> Self:
        return self.filter(unranked="")

    def final(self) -> Self:
        return self.filter(scored_at__isnull=False)

    def counted(self) -> Self:
        """Those that make up totals."""
        return self.final().ranked().filter(player__banned=False, player__is_active=True)

    def shown(self) -> Self:
        """All but those that an operator took down, by a void or a ban."""
        return self.exclude(unranked=Unranked.VOID).filter(player__banned=False)

    def finished(self) -> Self:
        return self.exclude(state=State.PLAYING)

    def resumable(self) -> Self:
        """Races first, as others are playing; then single tries, then solo games; newest first."""
        urgent = (Mode.RACE, Mode.DAILY, Mode.CHALLENGE, Mode.SOLO)
        cases = (models.When(mode=mode, then=n) for n, mode in enumerate(urgent))
        games = self.filter(state=State.PLAYING, deadline__gt=clock.now())
        return games.order_by(models.Case(*cases, default=len(urgent)), "-pk")

    def best_first(self) -> Self:
        return self.order_by(*RESULT_ORDER, "pk")

    def with_deal(self) -> Self:
        return self.select_related("deal").defer("deal__bot_games")

    def update_in_order(self, **fields: object) -> None:
        """Locks them in the order in which the writer of moves does, or the two deadlock."""
        in_order = self.select_for_update(no_key=True).order_by("pk")
        Attempt.objects.filter(pk__in=list(in_order.values_list("pk", flat=True))).update(**fields)


class Attempt(OfVariant):
    """One player's game on one deal. A race or a daily finds its attempts through its deal."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="attempts", db_index=False)
    deal = models.ForeignKey(Deal, models.PROTECT, related_name="attempts", db_index=False)
    mode = models.CharField(max_length=9, choices=Mode)
    state = models.CharField(max_length=9, choices=State, default=State.PLAYING)
    unranked = models.CharField(max_length=11, choices=Unranked, blank=True)
    """Why it does not count; empty if it does."""
    forfeit = models.CharField(max_length=6, choices=Forfeit, blank=True, db_default="", default="")
    """Why it is a loss even if it clears; empty if it can be won."""
    allows_undo = models.BooleanField(default=True)
    against = models.BigIntegerField(null=True, blank=True)
    """In a ghost race, the attempt of whoever sent these cards."""
    lead_in = models.PositiveSmallIntegerField(default=0, db_default=0)
    """How many of its first moves were made for the player: see lead_in.py."""
    head_start = models.PositiveSmallIntegerField(default=0, db_default=0)
    """In a race, how many tenths of the way its lead-in goes."""

    started_at = models.DateTimeField()
    awaits_cards = models.BooleanField(default=False, db_default=False)
    """Its clock has yet to start: `started_at` moves to when its cards are first sent."""
    deadline = models.DateTimeField()
    paused_at = models.DateTimeField(null=True, blank=True)
    paused_ms = models.PositiveIntegerField(default=0)
    scored_at = models.DateTimeField(null=True, blank=True)
    """When the result became final: at its end, or in a race when that was settled."""

    # Written with every move, so none of these four is indexed.
    move_count = models.PositiveIntegerField(default=0)
    banked = models.PositiveSmallIntegerField()
    best = models.PositiveSmallIntegerField()
    """The most cards ever banked."""
    best_ms = models.PositiveIntegerField(default=0)
    """When `best` was first reached: for a clear, its time."""

    took_part = models.BooleanField(default=False, db_default=False)
    """Decided once, at its end, by `has_moved`."""
    place = models.PositiveSmallIntegerField(null=True, blank=True)
    contested = models.BooleanField(default=False, db_default=False)
    """Its race gives a race win and ratings: see `races.results`."""
    beat_everyone = models.BooleanField(default=False)
    """See `races.results.beats_everyone`."""
    log = models.BinaryField(default=b"")
    """Every move with its time (see log.py), once it has ended. A bot's is here from the start."""

    objects = AttemptQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["player", "-started_at"], name="history"),
            # These two are wide so that streaks, rivals and head-to-head read no rows.
            models.Index(
                fields=["deal", "player", "mode", "unranked", "place"], name="attempts_on_deal"
            ),
            models.Index(
                fields=[
                    *("player", "mode", "slug", "started_at"),
                    *("state", "deal", "place", "unranked", "scored_at"),
                ],
                name="attempts_by_mode",
            ),
            models.Index(
                fields=["deadline"], condition=models.Q(state="playing"), name="deadlines"
            ),
            models.Index(fields=["player"], condition=models.Q(state="playing"), name="unfinished"),
        ]

    def __str__(self) -> str:
        return f"game {self.pk}"

    @property
    def ranked(self) -> bool:
        return not self.unranked

    @property
    def assists(self) -> list[Assist]:
        """What its player may ask for. Nothing, where others play the same secret deal."""
        return [] if self.mode in (Mode.RACE, *ONE_TRY_MODES) else list(get_args(Assist))

    @property
    def caveats(self) -> list[str]:
        """That it does not count, or counts only as a loss, and then why."""
        reasons = [reason for reason in (self.unranked, self.forfeit) if reason]
        if reasons in ([], [Unranked.HEAD_STARTS]):  # That counts in its series.
            return reasons
        if self.unranked == Unranked.CUT_SHORT:  # It keeps its place, and may even have won.
            return ["no_loss", *reasons]
        return ["loss" if self.ranked else "not_counted", *reasons]

    @property
    def unranked_because(self) -> str | None:
        return sentences(CAVEATS[code] for code in self.caveats) or None

    @property
    def banked_in_play(self) -> int:
        """The most that the player banked, which leaves out any that were dealt there."""
        return self.best - self.variant.banked_at_start

    @property
    def own_moves(self) -> int:
        return self.move_count - self.lead_in

    @property
    def has_moved(self) -> bool:
        return self.own_moves > 0

    @property
    def head_start_moves(self) -> int:
        """Undo and restart stop after so many moves."""
        return self.lead_in if self.head_start else 0

    @property
    def earns_a_place(self) -> bool:
        return self.took_part and self.forfeit != Forfeit.PACE

    @property
    def precedence(self) -> tuple[float, ...]:
        """After a merge, the lowest stands: in a race the better, elsewhere the first played."""
        set_aside = self.unranked in SET_ASIDE
        if self.mode == Mode.RACE:
            return set_aside, self.place or inf, not self.took_part, self.pk
        return set_aside, not self.has_moved, self.started_at.timestamp(), self.pk


def spare_attempts(attempts: Iterable[Attempt]) -> list[Attempt]:
    """Where a player has several on one deal, all but the one that stands."""
    tries = defaultdict(list)
    for attempt in attempts:
        if attempt.mode not in AFTER_CLOSING:
            tries[attempt.player_id, attempt.deal_id].append(attempt)
    return [
        spare
        for own in tries.values()
        if len(own) > 1
        for spare in sorted(own, key=lambda attempt: attempt.precedence)[1:]
    ]


class Standing(models.Model):
    """A line in a daily's or a challenge's standings. A void or a ban takes it away, and so can a
    merge while the deal is open.

    It copies the attempt's score, as an index on the attempt would slow every move.
    """

    # No constraints: checking one would lock an attempt or a player after their results.
    attempt = models.OneToOneField(Attempt, models.CASCADE, primary_key=True, db_constraint=False)
    deal = models.ForeignKey(Deal, models.CASCADE, db_index=False, db_constraint=False)
    player = models.ForeignKey(Player, models.CASCADE, db_constraint=False)
    best = models.PositiveSmallIntegerField()
    best_ms = models.PositiveIntegerField()

    class Meta:
        indexes = [models.Index(fields=["deal", *RESULT_ORDER, "player"], name="standings")]


class LogPart(models.Model):
    """Moves of an attempt in play that were stored together. Its end folds them into its log."""

    pk = models.CompositePrimaryKey("attempt_id", "after")
    # The writer inserts only for an attempt that it has just locked, so a constraint adds nothing.
    attempt = models.ForeignKey(
        Attempt, models.CASCADE, related_name="parts", db_index=False, db_constraint=False
    )
    after = models.PositiveIntegerField()
    """How many moves came before these."""
    entries = models.BinaryField()


class GivenHint(models.Model):
    """A move that a hint suggested, so that a review does not blame the player for it."""

    pk = models.CompositePrimaryKey("attempt_id", "after")
    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="hints", db_index=False)
    after = models.PositiveIntegerField()
    """How many of the log's moves came before it."""
    move = models.PositiveIntegerField()
    """From `encode_move`."""
    plan = models.BinaryField(default=b"")
    """From `pack_moves`, so that the next hint can go on with it."""
    step = models.PositiveSmallIntegerField(default=1)
