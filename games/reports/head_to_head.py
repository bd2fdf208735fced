"""How a player has done against each person whom they have raced."""

from collections import defaultdict
from math import inf

from pydantic import Field

from games.attempts.models import Attempt, Mode
from games.players.models import Player
from games.reports.paging import Paged, PageWanted
from games.reports.people import Person, people


class Rival(Person):
    races: int = Field(description="Ranked races that both were in.")
    ahead: int = Field(description="How often the profile's player finished ahead of this rival.")
    behind: int


class HeadToHead(Paged):
    rows: list[Rival] = Field(description="The most often raced first.")
    you: Rival | None = Field(description="You, as a rival of this player.")


def head_to_head(
    player: Player, wanted: PageWanted, viewer: Player | None, last_races: int | None = None
) -> HeadToHead:
    scores = [] if player.bot or player.banned else _scores_of(player, last_races)
    page = scores[wanted.start : wanted.start + wanted.size]
    own = [score for score in scores if score[0] == viewer.pk] if viewer else []
    names = people(score[0] for score in page + own)
    rivals = [
        Rival(**vars(names[pk]), races=races, ahead=ahead, behind=behind)
        for pk, races, ahead, behind in page + own
    ]
    you = rivals.pop() if own else None
    return HeadToHead(**vars(wanted.out_of(len(scores))), rows=rivals, you=you)


def _scores_of(player: Player, last_races: int | None) -> list[tuple[int, int, int, int]]:
    races = Attempt.objects.ranked().filter(mode=Mode.RACE)
    own = races.final().filter(player=player)
    places = dict(own.order_by("-started_at").values_list("deal", "place")[:last_races])
    rivals = races.filter(deal__in=places).exclude(player=player)
    met: dict[int, list[tuple[float, float]]] = defaultdict(list)
    for deal, rival, place in rivals.values_list("deal", "player", "place"):
        # Whoever has no place is behind all who have one.
        met[rival].append((places[deal] or inf, place or inf))
    # Not a join: big dailies make PostgreSQL expect hundreds of rivals a race, and plan for that.
    gone = Player.objects.filter(pk__in=met).exclude(is_active=True, banned=False)
    scores = (
        (pk, len(met[pk]), sum(a < b for a, b in met[pk]), sum(b < a for a, b in met[pk]))
        for pk in met.keys() - set(gone.values_list("pk", flat=True))
    )
    return sorted(scores, key=lambda score: (-score[1], score[0]))
