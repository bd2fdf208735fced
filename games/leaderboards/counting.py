"""How results become rows on boards. Storing a result and rebuilding both come through here."""

from datetime import date, datetime
from typing import NamedTuple

from django.db.models import QuerySet

from games import clock
from games.attempts.models import Attempt, Mode, State
from games.engine.variants import VARIANTS
from games.leaderboards.ladders import key_of
from games.leaderboards.models import DailyResult, Total
from games.leaderboards.periods import BoardName, boards_counting, daily_board
from games.leaderboards.ratings import SKILL_AFTER, Skill
from games.leaderboards.storage import Draft, open_boards

GAMES_FOR_A_WIN_RATE = 5
WINS_FOR_A_MEAN_TIME = 3
_DAILY_TIME_BITS = 27  # A daily lasts at most 25 hours.


class Result(NamedTuple):
    attempt: int
    player: int
    deal: int
    slug: str
    difficulty: str
    mode: str
    state: str
    started_at: datetime
    best: int
    best_ms: int
    beat_everyone: bool
    rated_races: int | None
    mu: float
    sigma: float

    def totals_boards(self, today: date) -> tuple[BoardName, ...]:
        return boards_counting(self.slug, self.difficulty, self.started_at.date(), today)


def results_among(attempts: QuerySet[Attempt]) -> list[Result]:
    """Those that count: final, ranked, and of a player who is neither banned nor deleted."""
    counted = attempts.filter(
        scored_at__isnull=False, unranked="", player__banned=False, player__is_active=True
    )
    rows = counted.values_list(
        *("pk", "player", "deal", "slug", "deal__difficulty", "mode", "state", "started_at"),
        *("best", "best_ms", "beat_everyone", *SKILL_AFTER),
    )
    return [Result(*row) for row in rows]


def count_totals(results: list[Result], afresh_for: list[int] | None = None) -> set[int]:
    """Add results to the totals; or, given players, replace all that those have with them.

    Returns the players who had none of these totals before.
    """
    today = clock.now().date()
    boards = open_boards({board for result in results for board in result.totals_boards(today)})
    players = {result.player for result in results}
    if afresh_for is None:
        stored = Total.objects.filter(player__in=players, board__in=boards.values())
    else:
        stored = Total.objects.filter(player__in=afresh_for)
    draft = Draft(Total, stored)
    newcomers = players - {total.player_id for total in draft.rows()}
    if afresh_for is not None:
        draft.start_over()
    for result in results:
        for board in result.totals_boards(today):
            _add(draft.row(result.player, boards[board]), result)
    for total in draft.rows():
        _place_on_ladders(total)
    draft.save(boards.values())
    return newcomers


def count_dailies(results: list[Result], afresh_for: list[int] | None = None) -> None:
    """Enter results in their days' standings, as `count_totals` does in the totals."""
    placed = {
        result: daily_board(result.slug, result.started_at.date())
        for result in results
        if result.mode == Mode.DAILY and result.best > VARIANTS[result.slug].banked_at_start
    }
    boards = open_boards(set(placed.values()))
    if afresh_for is None:
        players = [result.player for result in placed]
        stored = DailyResult.objects.filter(player__in=players, board__in=boards.values())
    else:
        stored = DailyResult.objects.filter(player__in=afresh_for)
    draft = Draft(DailyResult, stored)
    draft.start_over()
    for result, board in placed.items():
        row = draft.row(result.player, boards[board])
        row.attempt, row.best, row.best_ms = result.attempt, result.best, result.best_ms
        row.by_result = key_of(daily_score(result.best, result.best_ms), result.player)
    draft.save(boards.values())


def daily_score(best: int, best_ms: int) -> int:
    """Most cards first, then the earlier time of reaching them."""
    return (-best << _DAILY_TIME_BITS) + best_ms


def skill_in(total: Total) -> Skill | None:
    return Skill(total.rated_races, total.mu, total.sigma) if total.rated_races else None


def _add(total: Total, result: Result) -> None:
    """The order in which results are added makes no difference."""
    won = result.state == State.CLEARED
    total.played += 1
    total.wins += won
    total.races += result.mode == Mode.RACE
    total.race_wins += result.beat_everyone
    if won and result.mode != Mode.DAILY:
        total.timed_wins += 1
        total.total_ms += result.best_ms
        held = total.best_ms, total.best_attempt
        if total.best_ms is None or (result.best_ms, result.attempt) < held:
            total.best_ms, total.best_attempt = result.best_ms, result.attempt
            total.best_deal = result.deal
    if result.rated_races and result.rated_races > total.rated_races:
        total.rated_races, total.mu, total.sigma = result.rated_races, result.mu, result.sigma


def _place_on_ladders(total: Total) -> None:
    skill = skill_in(total)
    has_rate = total.played >= GAMES_FOR_A_WIN_RATE
    scores = {
        "by_wins": -total.wins,
        "by_race_wins": -total.race_wins if total.races else None,
        "by_win_rate": -(total.wins * 10**9 // total.played) if has_rate else None,
        "by_time": total.best_ms,
        "by_mean_time": total.mean_ms if total.timed_wins >= WINS_FOR_A_MEAN_TIME else None,
        "by_rating": -skill.rating if skill else None,
    }
    for column, score in scores.items():
        setattr(total, column, None if score is None else key_of(score, total.player_id))
