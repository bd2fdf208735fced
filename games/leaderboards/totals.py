"""How results add up to totals. Storing a result and rebuilding both come through here."""

from collections.abc import Container, Iterable
from datetime import datetime
from typing import NamedTuple

from games import clock
from games.attempts.models import ONE_TRY_MODES, RACE_WIN, WIN, AttemptQuerySet, Mode
from games.leaderboards.models import Leaderboard, Total
from games.leaderboards.periods import LeaderboardName, names_counting
from games.leaderboards.ratings import SKILL_AFTER, skill_in

GAMES_FOR_A_WIN_RATE = 5
WINS_FOR_A_MEAN_TIME = 3


class _CountedGame(NamedTuple):
    attempt: int
    player: int
    deal: int
    slug: str
    difficulty: str
    mode: str
    started_at: datetime
    ms: int
    won: bool
    won_race: bool
    rated_races: int | None
    mu: float
    sigma: float


def add_to_totals(attempts: AttemptQuerySet, added_before: Container[int] = ()) -> None:
    """Their players' results must be locked. Of those `added_before`, only the rating is new."""
    Total.objects.bulk_create(
        totals_with(attempts, added_before),
        update_conflicts=True,
        unique_fields=["player", "board"],
        update_fields=[each.name for each in Total._meta.concrete_fields if not each.is_relation],
    )


def totals_with(attempts: AttemptQuerySet, added_before: Container[int] = ()) -> list[Total]:
    """The totals that these attempts count in, with them added, but not saved."""
    counted = attempts.counted().annotate(won=WIN, won_race=RACE_WIN)
    rows = counted.values_list(
        *("pk", "player", "deal", "slug", "deal__difficulty", "mode", "started_at", "best_ms"),
        *("won", "won_race", *SKILL_AFTER),
    )
    today = clock.now().date()
    counting = {
        result: names_counting(result.slug, result.difficulty, result.started_at.date(), today)
        for result in map(_CountedGame._make, rows)
    }
    ids = _ids_of({name for names in counting.values() for name in names})
    players = {result.player for result in counting}
    stored = Total.objects.filter(player__in=players, board__in=ids.values())
    totals = {total.pk: total for total in stored}
    for result, names in counting.items():
        for name in names:
            if (pk := (result.player, ids[name])) not in totals:
                totals[pk] = Total(player_id=result.player, board_id=ids[name])
            total = totals[pk]
            if result.attempt not in added_before:
                _add(total, result)
            if result.rated_races and result.rated_races > total.rated_races:
                total.rated_races, total.mu, total.sigma = result.rated_races, *result[-2:]
    return list(map(_scored, totals.values()))


def _ids_of(wanted: Iterable[LeaderboardName]) -> dict[LeaderboardName, int]:
    known = Leaderboard.objects.filter(name__in=[each.name for each in wanted])
    ids = {LeaderboardName(each.name, each.expires): each.pk for each in known}
    # In one order, so that two first results of a period cannot deadlock.
    for missing in sorted({*wanted} - ids.keys()):
        ids[missing] = Leaderboard.objects.get_or_create(**missing._asdict())[0].pk
    return ids


def _add(total: Total, result: _CountedGame) -> None:
    """The order in which results are added makes no difference."""
    total.played += 1
    total.wins += result.won
    total.races += result.mode == Mode.RACE
    total.race_wins += result.won_race
    if result.won and result.mode not in ONE_TRY_MODES:
        total.timed_wins += 1
        total.total_ms += result.ms
        held = total.best_ms, total.best_attempt
        if total.best_ms is None or (result.ms, result.attempt) < held:
            total.best_ms, total.best_attempt = result.ms, result.attempt
            total.best_deal = result.deal


def _scored(total: Total) -> Total:
    skill, has_rate = skill_in(total), total.played >= GAMES_FOR_A_WIN_RATE
    total.by_wins = -total.wins or None
    total.by_race_wins = -total.race_wins or None
    total.by_win_rate = -(total.wins * 10**9 // total.played) if has_rate else None
    total.by_time = total.best_ms
    total.by_mean_time = total.mean_ms if total.timed_wins >= WINS_FOR_A_MEAN_TIME else None
    total.by_rating = -skill.rating if skill else None
    return total
