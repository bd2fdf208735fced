"""What a result meant to its player."""

from collections.abc import Iterator

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext, ngettext
from pydantic import BaseModel, Field

from games.attempts.models import (
    ONE_TRY_MODES,
    RACE_WIN,
    TOO_FAST,
    WIN,
    Attempt,
    AttemptQuerySet,
    State,
)
from games.leaderboards.models import RatedAttempt, Sort
from games.leaderboards.periods import all_time_name
from games.leaderboards.personal import PERSONAL, UNAIDED
from games.leaderboards.rankings import Ranking
from games.leaderboards.ratings import Skill
from games.locales import clock, ordinal


class Rank(BaseModel):
    by: Sort
    rank: int
    out_of: int


class Meaning(BaseModel):
    first_win: bool = Field(False, description="Of this variant, as are the rest.")
    first_race_win: bool = False
    personal_best: bool = Field(False, description="Faster than every earlier win.")
    previous_best_ms: int | None = None
    most_cards: bool = Field(False, description="With no win yet, more banked than ever before.")
    previous_most_cards: int | None = None
    rating: int | None = Field(None, description="After this race, if it was rated.")
    rating_change: int | None = None
    rank: Rank | None = Field(None, description="Now, on the all-time board that it bears on.")
    lines: list[str] = Field([], description="The same in sentences, the best news first.")


def meaning_of(attempt: Attempt) -> Meaning:
    """Empty until the result is final, and if it counts for nothing."""
    meaning, theirs = Meaning(), Attempt.objects.filter(player=attempt.player_id, slug=attempt.slug)
    this = theirs.final().shown().filter(PERSONAL, pk=attempt.pk)
    flags = this.annotate(unaided=UNAIDED, won=WIN, won_race=RACE_WIN)
    unaided, won, won_race = flags.values_list("unaided", "won", "won_race").first() or [False] * 3
    earlier = theirs.final().exclude(pk=attempt.pk)
    if attempt.scored_at:
        earlier = earlier.filter(scored_at__lte=attempt.scored_at)
    if unaided:
        _compare_with_best(meaning, attempt, earlier)
    meaning.first_race_win = won_race and not earlier.filter(RACE_WIN).exists()
    if rated := RatedAttempt.objects.filter(attempt__in=this, number__gt=0).first():
        before = RatedAttempt.objects.filter(
            attempt__in=theirs, number=rated.number - 1, number__gt=0
        )
        skill = before.values_list("number", "mu", "sigma").first()
        meaning.rating = Skill(rated.number, rated.mu, rated.sigma).rating
        meaning.rating_change = meaning.rating - Skill(*skill or ()).rating
    if won or rated:
        timed = meaning.personal_best and attempt.mode not in ONE_TRY_MODES
        meaning.rank = _rank(attempt, "time" if timed else "rating" if rated else "wins")
    meaning.lines = [*_good_news(meaning, attempt, earlier), *_standing(meaning)]
    return meaning


def _compare_with_best(meaning: Meaning, attempt: Attempt, earlier: AttemptQuerySet) -> None:
    held = earlier.filter(UNAIDED).best_first().values_list("best", "best_ms").first()
    cards, ms = held or (None, None)
    solved_before = cards == attempt.variant.cards
    if attempt.state == State.CLEARED:
        meaning.first_win = not solved_before
        if solved_before and ms is not None:
            meaning.previous_best_ms, meaning.personal_best = ms, attempt.best_ms < ms
    elif cards is not None and not solved_before:
        meaning.previous_most_cards, meaning.most_cards = cards, attempt.best > cards


def _rank(attempt: Attempt, by: Sort) -> Rank | None:
    ranking = Ranking(all_time_name(attempt.slug), by)
    ranks, count = ranking.ranks(score for score, _ in ranking.entries_of([attempt.player_id]))
    return next((Rank(by=by, rank=rank, out_of=count) for rank in ranks.values()), None)


def _good_news(meaning: Meaning, attempt: Attempt, earlier: AttemptQuerySet) -> Iterator[str]:
    game = {"game": gettext(attempt.variant.name)}
    if meaning.first_win:
        if earlier.filter(PERSONAL, state=State.CLEARED).exclude(TOO_FAST).exists():
            yield gettext("You have solved %(game)s with no help for the first time!") % game
        else:
            yield gettext("You have solved %(game)s for the first time!") % game
    if meaning.first_race_win and attempt.place != 1:
        yield gettext("You have won your first %(game)s race, because bots are left out.") % game
    elif meaning.first_race_win:
        yield gettext("You have won your first %(game)s race!") % game
    if meaning.personal_best and (ms := meaning.previous_best_ms):
        before = clock(ms, "tenths" if clock(ms) == clock(attempt.best_ms) else "")
        yield gettext("A personal best! Your best time before was %(time)s.") % {"time": before}
    if meaning.most_cards and (cards := meaning.previous_most_cards) is not None:
        yield ngettext(
            "A personal best! Your best before was %(count)s card home.",
            "A personal best! Your best before was %(count)s cards home.",
            cards,
        ) % {"count": cards}


def _standing(meaning: Meaning) -> Iterator[str]:
    if (change := meaning.rating_change) is not None:
        if change > 0:
            sentence = gettext("Your rating went up by %(change)s, to %(rating)s.")
        elif change < 0:
            sentence = gettext("Your rating went down by %(change)s, to %(rating)s.")
        else:
            sentence = gettext("Your rating stays at %(rating)s.")
        yield sentence % {"change": abs(change), "rating": meaning.rating}
    if (rank := meaning.rank) and rank.out_of > 1:
        yield {
            "time": gettext("You are now %(place)s of %(total)s for best time."),
            "rating": gettext("You are now %(place)s of %(total)s for rating."),
            "wins": gettext("You are now %(place)s of %(total)s for deals solved."),
        }[rank.by] % {"place": ordinal(rank.rank), "total": intcomma(rank.out_of)}
