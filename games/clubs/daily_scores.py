"""Scoring a club's dailies. A full club's page reads hundreds of games, so they are not models."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date

from django.db.models import F, QuerySet

from games.attempts.models import Attempt, Forfeit, Mode
from games.clubs.models import Club, LeagueScore
from games.daily.models import Daily
from games.rounds.scoring import score_round
from games.rounds.spares import spare_scores


@dataclass(eq=False, slots=True)
class DailyScore:
    day: date
    attempt_id: int
    deal_id: int
    player_id: int
    best: int
    best_ms: int
    forfeit: str
    hidden: bool = False
    place: int | None = None
    points: int | None = None
    took_part: bool = True

    @property
    def earns_a_place(self) -> bool:
        return self.forfeit != Forfeit.PACE

    @property
    def attempt(self) -> Attempt:
        return Attempt.objects.defer("log").get(pk=self.attempt_id)

    def to_store(self, club: Club) -> LeagueScore:
        kept = ("day", "attempt_id", "deal_id", "player_id", "hidden", "place", "points")
        return LeagueScore(club=club, **{field: getattr(self, field) for field in kept})


def score_dailies(club: Club, last: date) -> list[DailyScore]:
    """Those up to that date that are not stored yet, each one's best first."""
    entered = club.scores.filter(day__range=(club.open_day, last), points=None)
    scores = {each.attempt_id: each for each in [*members_games(club, last), *_read(entered)]}
    for spare in spare_scores(each for each in scores.values() if not each.hidden):
        spare.hidden = True
    rounds = defaultdict(list)
    for _, score in sorted(scores.items()):
        rounds[score.deal_id].append(score)
    best_first = []
    for field in rounds.values():
        for score, outcome in score_round(field).items():
            score.place, score.points = outcome
            best_first.append(score)
    return best_first


def stored_daily(club: Club, day: date) -> list[DailyScore]:
    """Best first."""
    stored = club.scores.filter(day=day, attempt__mode=Mode.DAILY)
    return _read(stored.order_by(F("place").asc(nulls_last=True), "attempt"))


def members_games(club: Club, last: date, **who: int) -> list[DailyScore]:
    """But for a second game on a daily that their old browser had played before a takeover."""
    days = _dailies(club, last)
    joined = dict(club.members().filter(**who).values_list("player", "joined_on"))
    entered = club.scores.filter(day__gte=club.open_day, points=None)
    taken_over = set(entered.exclude(player=F("attempt__player")).values_list("player", "deal"))
    games = Attempt.objects.ranked().filter(
        deal__in=list(days), player__in=list(joined), mode=Mode.DAILY, took_part=True
    )
    rows = games.values_list("pk", "deal", "player", "best", "best_ms", "forfeit")
    return [
        DailyScore(days[deal], pk, deal, player, best, best_ms, forfeit)
        for pk, deal, player, best, best_ms, forfeit in rows
        if joined[player] <= days[deal] and (player, deal) not in taken_over
    ]


def _read(scores: QuerySet[LeagueScore]) -> list[DailyScore]:
    rows = scores.values_list(
        *("day", "attempt", "deal", "player"),
        *("attempt__best", "attempt__best_ms", "attempt__forfeit", "hidden", "place", "points"),
    )
    return [DailyScore(*row) for row in rows]


def _dailies(club: Club, last: date) -> dict[int, date]:
    games = {club.slug, *club.later_games.values()}
    dailies = Daily.objects.filter(slug__in=games, day__range=(club.open_day, last))
    return {
        deal: day
        for deal, day, slug in dailies.values_list("deal", "day", "slug")
        if slug == club.variant_on(day).slug
    }
