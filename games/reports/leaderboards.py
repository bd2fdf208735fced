"""Reading a leaderboard."""

import re
from typing import Annotated, Literal

from django.db.models import Exists, OuterRef
from django.db.models.functions import Length
from pydantic import BaseModel, BeforeValidator, Field

from games import clock
from games.attempts.models import Attempt, Mode
from games.deals.pool import WantedDifficulty
from games.engine.variant import Variant
from games.errors import SignInNeeded
from games.leaderboards.models import Sort, Total
from games.leaderboards.periods import Period, period_name
from games.leaderboards.rankings import Entry, NameSearch, Ranking, RankingAmong
from games.leaderboards.ratings import skill_in
from games.players.models import Player
from games.reports.paging import Paged, PageWanted
from games.reports.people import Person, people
from games.typed_text import any_case, fold

MAX_MATCHES = 50
MAX_UNLISTED = 10
_TAGGED = re.compile("(.*?) ?#([0-9]{1,9})")


class LeaderboardWanted(PageWanted):
    by: Annotated[Sort, BeforeValidator(any_case)] = "wins"
    period: Annotated[Period, BeforeValidator(any_case)] = "all"
    difficulty: Annotated[WantedDifficulty, BeforeValidator(any_case)] = "any"
    among: Annotated[Literal["everyone", "rivals"], BeforeValidator(any_case)] = Field(
        "everyone", description="`rivals` is you and the people you have raced."
    )
    q: str = Field(
        "",
        max_length=200,
        description=f"Part of a name, or `#` and an id: lists the best {MAX_MATCHES} matches.",
    )


class Figures(BaseModel):
    played: int
    wins: int
    races: int
    race_wins: int
    win_rate: float = Field(description="From 0 to 1.")
    best_ms: int | None
    best_replay: str | None = Field(description="The path of the best time's replay.")
    mean_ms: int | None
    rating: int | None
    provisional: bool = Field(description="The rating rests on few races.")


class LeaderboardRow(Person, Figures):
    rank: int | None = Field(description="Null only in `you`, if this order does not list you.")


class LeaderboardPage(Paged):
    variant: str
    rows: list[LeaderboardRow]
    you: LeaderboardRow | None
    your_page: int | None = Field(description="Where you are listed when not searching.")
    unlisted: list[Person] = Field(
        description=f"In a search, up to {MAX_UNLISTED} matches whom this board does not list."
    )


def leaderboard_of(
    variant: Variant,
    wanted: LeaderboardWanted,
    viewer: Player | None,
    rivals: set[int] | None = None,
) -> LeaderboardPage:
    """`rivals` saves reading the viewer's again."""
    name = period_name(variant.slug, wanted.period, wanted.difficulty, clock.now().date())
    if wanted.among == "rivals":
        ranking: Ranking = RankingAmong(name, wanted.by, rivals or rivals_of(viewer))
    else:
        ranking = Ranking(name, wanted.by)
    viewers = [viewer.pk] if viewer else []
    own, searched = ranking.entries_of(viewers), fold(wanted.q)
    matches, unlisted = _search(ranking, searched) if searched else ([], [])
    page = (
        matches[wanted.start :][: wanted.size]
        if searched
        else ranking.page(wanted.start, wanted.size)
    )
    ranks, count = ranking.ranks(score for score, _ in page + own)
    rank_of = {pk: ranks[score] for score, pk in page + own}
    totals = {
        each.player_id: each for each in ranking.totals.filter(player__in=[*rank_of, *viewers])
    }
    names = people([*totals, *unlisted])
    rows = {
        pk: LeaderboardRow(**vars(names[pk]), **vars(figures_of(total)), rank=rank_of.get(pk))
        for pk, total in totals.items()
    }
    positions = (ranks[entry[0]] - 1 + ranking.tied_before(entry) for entry in own)
    return LeaderboardPage(
        **vars(wanted.out_of(len(matches) if searched else count)),
        variant=variant.slug,
        # A player may leave the board between one query and the next.
        rows=[rows[pk] for _, pk in page if pk in rows],
        you=rows.get(viewer.pk) if viewer else None,
        your_page=next(map(wanted.page_of, positions), None),
        unlisted=[names[pk] for pk in unlisted],
    )


def figures_of(total: Total) -> Figures:
    skill = skill_in(total)
    # Only races and solo games are timed, and their deals close as their results are stored.
    replay = replay_path(total.best_deal, total.best_attempt) if total.best_attempt else None
    return Figures(
        played=total.played,
        wins=total.wins,
        races=total.races,
        race_wins=total.race_wins,
        win_rate=total.wins / max(total.played, 1),
        best_ms=total.best_ms,
        best_replay=replay,
        mean_ms=total.mean_ms,
        rating=skill.rating if skill else None,
        provisional=skill is not None and skill.provisional,
    )


def replay_path(deal: int | None, attempt: int) -> str:
    return f"/deals/{deal}?replay={attempt}"


def _search(ranking: Ranking, folded: str) -> tuple[list[Entry], list[int]]:
    """The best matches, and then the closest that are not listed. `sam #12` and `#12` name one."""
    named, tagged = NameSearch(folded), []
    if tag := _TAGGED.fullmatch(folded):
        tagged = [player.pk for player in NameSearch(tag[1]).players.filter(pk=tag[2])]
    found = sorted({*ranking.search(named, MAX_MATCHES), *ranking.entries_of(tagged)})
    if len(found) >= MAX_MATCHES:  # Others may be listed further down.
        return found, []
    others = Player.objects.filter(
        Exists(Attempt.objects.filter(player=OuterRef("pk"))),
        pk__in={*named.first_ids, *tagged} - {pk for _, pk in found},
        bot="",
        banned=False,
        is_active=True,
    )
    closest = others.order_by(Length("plain_name"), "-seen_at", "pk")
    return found, list(closest.values_list("pk", flat=True)[:MAX_UNLISTED])


def rivals_of(viewer: Player | None) -> set[int]:
    if viewer is None:
        raise SignInNeeded("rivals_need_sign_in")
    races = Attempt.objects.filter(player=viewer, mode=Mode.RACE).values("deal")
    racers = Attempt.objects.filter(deal__in=races, mode=Mode.RACE)
    # Fetched, since as a subquery it makes PostgreSQL read the whole board.
    return set(racers.values_list("player", flat=True)) | {viewer.pk}
