"""What a result meant to its player."""

from django.contrib.humanize.templatetags.humanize import intcomma, ordinal
from django.db.models import Min
from pydantic import BaseModel, Field

from games.attempts.models import ONE_TRY_MODES, RACE_WIN, WIN, Attempt
from games.leaderboards.models import RatedAttempt, Sort
from games.leaderboards.periods import all_time_name
from games.leaderboards.rankings import Ranking
from games.leaderboards.ratings import Skill

_ORDER_NAMES: dict[Sort, str] = {"time": "best time", "rating": "rating", "wins": "deals solved"}


class Rank(BaseModel):
    by: Sort
    rank: int
    out_of: int


class Meaning(BaseModel):
    first_win: bool = Field(False, description="Of this variant, as are the rest.")
    first_race_win: bool = False
    personal_best: bool = Field(False, description="Faster than every earlier win.")
    previous_best_ms: int | None = None
    rating: int | None = Field(None, description="After this race, if it was rated.")
    rating_change: int | None = None
    rank: Rank | None = Field(None, description="Now, on the all-time board that it bears on.")
    lines: list[str] = Field([], description="The same in sentences, the best news first.")


def meaning_of(attempt: Attempt) -> Meaning:
    """Empty until the result is final, and if it does not count."""
    meaning, theirs = Meaning(), Attempt.objects.filter(player=attempt.player_id, slug=attempt.slug)
    counted = theirs.counted().filter(pk=attempt.pk)
    if not counted.exists():
        return meaning
    won, won_race = counted.filter(WIN).exists(), counted.filter(RACE_WIN).exists()
    earlier = theirs.filter(scored_at__lte=attempt.scored_at).exclude(pk=attempt.pk)
    meaning.first_win = won and not earlier.filter(WIN).exists()
    meaning.first_race_win = won_race and not earlier.filter(RACE_WIN).exists()
    if won and attempt.mode not in ONE_TRY_MODES:
        timed = earlier.filter(WIN).exclude(mode__in=ONE_TRY_MODES)
        meaning.previous_best_ms = best = timed.aggregate(ms=Min("best_ms"))["ms"]
        meaning.personal_best = best is not None and attempt.best_ms < best
    if rated := RatedAttempt.objects.filter(attempt=attempt).first():
        before = RatedAttempt.objects.filter(
            attempt__in=theirs, number=rated.number - 1, number__gt=0
        )
        skill = before.values_list("number", "mu", "sigma").first()
        meaning.rating = Skill(rated.number, rated.mu, rated.sigma).rating
        meaning.rating_change = meaning.rating - Skill(*skill or ()).rating
    if won or rated:
        meaning.rank = _rank(
            attempt, "time" if meaning.personal_best else "rating" if rated else "wins"
        )
    meaning.lines = _in_words(meaning, attempt)
    return meaning


def _rank(attempt: Attempt, by: Sort) -> Rank | None:
    ranking = Ranking(all_time_name(attempt.slug), by)
    ranks, count = ranking.ranks(score for score, _ in ranking.entries_of([attempt.player_id]))
    return next((Rank(by=by, rank=rank, out_of=count) for rank in ranks.values()), None)


def _in_words(meaning: Meaning, attempt: Attempt) -> list[str]:
    lines, game = [], attempt.variant.name
    if meaning.first_win:
        lines.append(f"You have solved {game} for the first time!")
    if meaning.first_race_win and attempt.place != 1:
        lines.append(f"This counts as your first {game} race win, because bots are left out.")
    elif meaning.first_race_win:
        lines.append(f"You have won your first {game} race!")
    if meaning.personal_best and meaning.previous_best_ms:
        lines.append(
            f"That is your best time, by {_gap(meaning.previous_best_ms - attempt.best_ms)}!"
        )
    if (change := meaning.rating_change) is not None:
        way = "up" if change > 0 else "down"
        moved = f"went {way} by {abs(change)}, to" if change else "stays at"
        lines.append(f"Your rating {moved} {meaning.rating}.")
    if (rank := meaning.rank) and rank.out_of > 1:
        place = f"{ordinal(rank.rank)} of {intcomma(rank.out_of)}"
        lines.append(f"You are now {place} for {_ORDER_NAMES[rank.by]}.")
    return lines


def _gap(ms: int) -> str:
    parts = zip(divmod(ms // 1000, 60), ("minute", "second"), strict=True)
    said = [f"{count} {unit}{'' if count == 1 else 's'}" for count, unit in parts if count]
    return " and ".join(said) or "less than a second"
