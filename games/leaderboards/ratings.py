"""Ratings from contested races between people.

A player's rating follows from their own rated races, each against the skill that their rivals
entered it with. So voiding or merging one player's results never changes another's rating.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from statistics import fmean
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.db.models.functions import Coalesce
from openskill.models import PlackettLuce

from games.attempts.models import Attempt, AttemptQuerySet
from games.leaderboards.models import Leaderboard, RatedAttempt, Total
from games.leaderboards.periods import all_time_name

PROVISIONAL_RACES = 10
"""A rating is provisional until it rests on this many races."""

_LAST = 1000
_MODEL = PlackettLuce()
_SKILL = ("number", "mu", "sigma")
SKILL_AFTER = tuple(f"rated__{column}" for column in _SKILL)
"""From an attempt, the fields of its `Skill`."""


class Skill(NamedTuple):
    races: int = 0
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def rating(self) -> int:
        """The skill that the model is nearly sure of, so a lucky newcomer does not lead."""
        return round(1200 + 25 * (self.mu - 3 * self.sigma))

    @property
    def provisional(self) -> bool:
        return self.races < PROVISIONAL_RACES


class _Racer(NamedTuple):
    deal: int
    slug: str
    attempt: int
    player: int
    place: int


def skill_in(total: Total) -> Skill | None:
    return Skill(total.rated_races, total.mu, total.sigma) if total.rated_races else None


def rate_race(attempts: AttemptQuerySet) -> None:
    """Rate a race that has just been settled. Its players' results must be locked."""
    field = [_Racer(*each) for each in _racers(attempts).order_by("pk")]
    if len(field) > 1:
        slug, players = field[0].slug, {each.player for each in field}
        overall = Leaderboard.objects.filter(name=all_time_name(slug).name).values("pk")
        totals = Total.objects.filter(board=overall[:1], player__in=players)
        skills = {total.player_id: skill_in(total) or Skill() for total in totals}
        # Someone who was banned or deleted during the race has no totals, but still has a skill.
        skills |= {
            player: Skill(*skill)
            for player, *skill in RatedAttempt.objects.filter(
                attempt__player__in=players - skills.keys(), attempt__slug=slug, number__gt=0
            )
            .order_by("pk")
            .values_list("attempt__player", *_SKILL)
        }
        RatedAttempt.objects.bulk_create(_rate_field(field, skills))


def rate_unrated_races() -> None:
    """Rate, oldest first, any settled races that have no ratings stored."""
    racers = _racers(Attempt.objects.final(), *SKILL_AFTER)
    skills: dict[str, dict[int, Skill]] = defaultdict(dict)
    rated: list[RatedAttempt] = []
    for _, race in groupby(racers.order_by("scored_at", "deal", "pk").iterator(), itemgetter(0)):
        stored = {_Racer(*row[:5]): Skill(*row[5:]) for row in race}
        known = skills[next(iter(stored)).slug]
        if any(skill.races is not None for skill in stored.values()):
            known.update({racer.player: skill for racer, skill in stored.items() if skill.races})
        elif len(stored) > 1:
            rated += _rate_field(list(stored), known)
    RatedAttempt.objects.bulk_create(rated, batch_size=1000)


def rate_again(player_ids: Collection[int], since: int = 0) -> None:
    """Bring these players' ratings in line with the races that count, from that id on.

    A rating that was given stands, unless one before it has changed. Their results must be locked.
    """
    rated = RatedAttempt.objects.filter(attempt__player__in=player_ids).order_by("pk")
    theirs, earlier = rated.filter(pk__gte=since), rated.filter(pk__lt=since, number__gt=0)
    fields: dict[int, dict[int, tuple[int, Skill]]] = defaultdict(dict)
    rivals = RatedAttempt.objects.filter(deal__in=theirs.values("deal")).order_by("pk")
    for deal, pk, place, mu, sigma in rivals.values_list(
        "deal", "pk", "place", "entry_mu", "entry_sigma"
    ):
        fields[deal][pk] = place, Skill(0, mu, sigma)

    skills: dict[tuple[int, str], Skill] = defaultdict(Skill)
    for player, slug, *skill in earlier.values_list("attempt__player", "attempt__slug", *_SKILL):
        skills[player, slug] = Skill(*skill)
    changed, reworking = [], set()
    of_attempt = [f"attempt__{name}" for name in ("player", "slug", "unranked")]
    for pk, deal, player, slug, unranked, *stored in theirs.values_list(
        "pk", "deal", *of_attempt, *_SKILL
    ):
        before, after = skills[player, slug], Skill(*stored)
        if after.races != (0 if unranked else before.races + 1):
            reworking.add((player, slug))
        if (player, slug) in reworking:
            field = fields[deal] | {pk: (fields[deal][pk][0], before)}
            after = Skill() if unranked else _rate(list(field.values()))[list(field).index(pk)]
            changed.append(RatedAttempt(pk=pk, number=after.races, mu=after.mu, sigma=after.sigma))
        if not unranked:
            skills[player, slug] = after
    RatedAttempt.objects.bulk_update(changed, _SKILL, batch_size=100)


def _racers(attempts: AttemptQuerySet, *more: str) -> "QuerySet[Attempt, tuple[Any, ...]]":
    # Whoever the pace check caught has no place, and loses to all who have one.
    rated = attempts.ranked().filter(took_part=True, contested=True)
    return rated.values_list("deal", "slug", "pk", "player", Coalesce("place", _LAST), *more)


def _rate_field(field: Sequence[_Racer], skills: dict[int, Skill]) -> Iterator[RatedAttempt]:
    """Also brings `skills` up to date."""
    entered = [(racer.place, skills.get(racer.player, Skill())) for racer in field]
    rated = _rate(entered)
    for racer, (place, before), after in zip(field, entered, rated, strict=True):
        skills[racer.player] = after
        yield RatedAttempt(
            attempt_id=racer.attempt,
            deal=racer.deal,
            place=place,
            entry_mu=before.mu,
            entry_sigma=before.sigma,
            number=after.races,
            mu=after.mu,
            sigma=after.sigma,
        )


def _rate(field: Sequence[tuple[int, Skill]]) -> list[Skill]:
    """Those who share a place get the mean of the places that they span.

    Given the tie itself, the model can pay them less than it pays the place below.
    """
    places, skills = [place for place, _ in field], [skill for _, skill in field]
    order = sorted(range(len(field)), key=places.__getitem__)
    untied = [order.index(racer) for racer in range(len(field))]
    rated = _by_the_model(skills, untied)
    for tied in (list(group) for _, group in groupby(order, places.__getitem__)):
        turns = [rated]
        for turn in range(1, len(tied)):
            swapped = dict(zip(tied, tied[turn:] + tied[:turn], strict=True))
            turns.append(
                _by_the_model(skills, [untied[swapped.get(n, n)] for n in range(len(field))])
            )
        for racer in tied:
            races, mus, sigmas = zip(*(each[racer] for each in turns), strict=True)
            rated[racer] = Skill(races[0], fmean(mus), fmean(sigmas))
    return rated


def _by_the_model(skills: list[Skill], places: list[int]) -> list[Skill]:
    teams = [[_MODEL.rating(skill.mu, skill.sigma)] for skill in skills]
    rated = _MODEL.rate(teams, ranks=[float(place) for place in places])
    return [
        Skill(skill.races + 1, after.mu, after.sigma)
        for skill, (after,) in zip(skills, rated, strict=True)
    ]
