"""Whether a player is getting better at a game: their counts, their best and their last games."""

from datetime import datetime

from pydantic import BaseModel, Field

from games.attempts.models import TOO_FAST
from games.engine.variant import Variant
from games.leaderboards.models import PersonalTotal
from games.leaderboards.personal import FIRST_TRY_MODES, PERSONAL
from games.players.models import Player
from games.reports.leaderboards import replay_path
from games.reports.results import Result, result_of

RECENT_GAMES = 30


class PersonalBest(BaseModel):
    attempt: int
    best: int = Field(description="The most cards ever banked.")
    time_ms: int = Field(description="When `best` was reached.")
    replay: str | None = Field(description="A path, once the deal has closed.")


class RecentGame(Result):
    started_at: datetime


class Progress(BaseModel):
    solved: int = Field(description="With no help and no head start.")
    solved_with_help: int
    solved_with_head_start: int
    not_solved: int
    personal_best: PersonalBest | None = Field(
        description="The most cards, and then the least time, with no help and no head start."
    )
    recent: list[RecentGame] = Field(description=f"The last {RECENT_GAMES}, the oldest first.")


def progress_of(player: Player, variant: Variant) -> Progress:
    stored = PersonalTotal.objects.filter(player=player, slug=variant.slug)
    total = stored.select_related("best_game__deal").first() or PersonalTotal()
    best = None
    if game := total.best_game:
        replay = None if game.deal.secret else replay_path(game.deal_id, game.pk)
        best = PersonalBest(attempt=game.pk, best=game.best, time_ms=game.best_ms, replay=replay)
    return Progress(
        solved=total.solved,
        solved_with_help=total.helped,
        solved_with_head_start=total.from_head_start,
        not_solved=total.played - total.solved - total.helped - total.from_head_start,
        personal_best=best,
        recent=_recent_games(player, variant) if total.played else [],
    )


def _recent_games(player: Player, variant: Variant) -> list[RecentGame]:
    games = player.attempts.final().filter(PERSONAL, slug=variant.slug, took_part=True)
    latest = games.exclude(TOO_FAST).defer("log").order_by("-started_at")
    # The index has each mode's games in order of time, so each query stops after a few rows.
    found = [game for mode in FIRST_TRY_MODES for game in latest.filter(mode=mode)[:RECENT_GAMES]]
    found.sort(key=lambda game: (game.started_at, game.pk))
    return [
        RecentGame(**vars(result_of(game)), started_at=game.started_at)
        for game in found[-RECENT_GAMES:]
    ]
