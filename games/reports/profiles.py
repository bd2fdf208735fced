"""Reading a player's statistics, ratings and history."""

from datetime import datetime

from django.db.models import Case, Count, F, OuterRef, Subquery, When
from django.utils.translation import gettext
from pydantic import BaseModel, Field

from games import clock
from games.attempts.models import IDLE_SPARE, Attempt, AttemptQuerySet, Mode, Unranked
from games.daily.streaks import DailyHistory, Streak
from games.engine.variant import Variant
from games.engine.variants import VARIANTS
from games.errors import Gone, NotFound
from games.leaderboards.models import Leaderboard, PersonalTotal, Total
from games.leaderboards.periods import all_time_name
from games.leaderboards.personal import PERSONAL
from games.leaderboards.ratings import SKILL_AFTER, Skill
from games.players.models import Player
from games.reports.leaderboards import Figures, figures_of, replay_path
from games.reports.paging import Paged, PageWanted
from games.reports.people import Person, people
from games.reports.results import Result, result_of


class VariantFigures(Figures):
    variant: str
    first_tries: int = Field(
        description="The games in their progress: `played`, and some races more."
    )
    contested_races: int = Field(description="Those of `races` that gave a rating or a race win.")
    daily_streak: Streak


class Profile(Person):
    joined_at: datetime
    bot: str | None = Field(description="A bot's strength.")
    banned: bool
    variants: list[VariantFigures] = Field(description="Those with a first try or a daily.")


class RatingPoint(BaseModel):
    at: datetime
    deal: int
    rating: int
    provisional: bool


class Ratings(Paged):
    rows: list[RatingPoint] = Field(description="After each rated race, the latest first.")


class PastGame(Result):
    variant: str
    mode: Mode
    started_at: datetime
    cards: int
    moves: int
    place: int | None
    racers: int | None
    personal: bool = Field(description="It is one of the games in their progress.")
    replay: str | None = Field(description="A path, once the deal has closed.")


class History(Paged):
    rows: list[PastGame] = Field(description="Finished games, the latest first.")


def find_player(player_id: int) -> Player:
    """A merged guest leads to their account."""
    player = Player.objects.filter(pk=player_id).first()
    if player is None:
        raise NotFound("no_such_player", player=player_id)
    player = player.merged_into or player
    if not player.is_active:
        raise Gone("profile_deleted")
    return player


def profile_of(player: Player) -> Profile:
    variants = {all_time_name(slug).name: variant for slug, variant in VARIANTS.items()}
    names = dict(Leaderboard.objects.filter(name__in=variants).values_list("pk", "name"))
    stored = Total.objects.filter(player=player, board__in=list(names))
    totals = {names[total.board_id]: total for total in stored}
    personal = {each.slug: each for each in PersonalTotal.objects.filter(player=player)}
    history = DailyHistory(player)
    person = people([player.pk])[player.pk]
    if player.banned:  # The name may be what they were banned for.
        person.name, person.tag = gettext("Banned player"), ""
    return Profile(
        **vars(person),
        joined_at=player.created_at,
        bot=player.bot or None,
        banned=player.banned,
        variants=[
            VariantFigures(
                **vars(figures_of(totals.get(name) or Total())),
                variant=variant.slug,
                first_tries=own.played,
                contested_races=own.contested_races,
                daily_streak=history.streak(),
            )
            for name, variant in variants.items()
            if variant.slug in personal or (history.days(variant) and not player.banned)
            for own in [personal.get(variant.slug) or PersonalTotal()]
        ],
    )


def ratings_of(player: Player, variant: Variant, wanted: PageWanted) -> Ratings:
    races = _rated_races(player, variant)
    points = _rating_points(wanted.cut(races.order_by("-rated__number")))
    return Ratings(**vars(wanted.out_of(races.count())), rows=points)


def latest_ratings(player: Player, variant: Variant, count: int) -> list[RatingPoint]:
    """The oldest first. An index has the races by their start, so the rest are never read."""
    return _rating_points(_rated_races(player, variant).order_by("-started_at")[:count])[::-1]


def _rated_races(player: Player, variant: Variant) -> AttemptQuerySet:
    races = Attempt.objects.filter(
        player=player, mode=Mode.RACE, slug=variant.slug, rated__number__gt=0
    )
    # A bot has no rating, and very many races.
    return races.none() if player.bot or player.banned else races


def _rating_points(races: AttemptQuerySet) -> list[RatingPoint]:
    return [
        RatingPoint(at=at, deal=deal, rating=skill.rating, provisional=skill.provisional)
        for at, deal, *after in races.values_list("started_at", "deal", *SKILL_AFTER)
        for skill in [Skill(*after)]
    ]


def history_of(player: Player, wanted: PageWanted, *, count_all: bool = True) -> History:
    """Without `count_all`, it counts only far enough to know whether there is a later page."""
    listed = Attempt.objects.exclude(IDLE_SPARE)
    field = listed.filter(deal=OuterRef("deal"), mode=Mode.RACE).values("deal")
    finished = listed.final().shown().filter(player=player).exclude(unranked=Unranked.UNSEEN)
    latest = finished.order_by("-started_at").values("pk")
    page = Attempt.objects.filter(pk__in=wanted.cut(latest))
    racers = Subquery(field.annotate(count=Count("pk")).values("count"))
    rows = page.annotate(
        racers=Case(When(mode=Mode.RACE, then=racers)),
        closes=F("deal__closes_at"),
        personal=PERSONAL,
    )
    now = clock.now()
    games = [
        PastGame(
            **vars(result_of(attempt)),
            variant=attempt.slug,
            mode=Mode(attempt.mode),
            started_at=attempt.started_at,
            cards=attempt.variant.cards,
            moves=attempt.own_moves,
            place=attempt.place,
            racers=attempt.racers,
            personal=attempt.personal,
            replay=replay_path(attempt.deal_id, attempt.pk) if attempt.closes <= now else None,
        )
        for attempt in rows.defer("log").order_by("-started_at")
    ]
    counted = latest if count_all else latest[: wanted.start + wanted.size + 1]
    return History(**vars(wanted.out_of(counted.count())), rows=games)
