"""After a merge or a takeover, one player can have two scores in a round. One of them counts."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, Protocol, TypeVar

from django.db.models import QuerySet


class Scored(Protocol):
    @property
    def player_id(self) -> int: ...
    @property
    def deal_id(self) -> int: ...
    @property
    def attempt(self) -> Any: ...


S = TypeVar("S", bound=Scored)


def spare_scores(scores: Iterable[S]) -> list[S]:
    rounds = defaultdict(list)
    for score in scores:
        rounds[score.player_id, score.deal_id].append(score)
    return [
        spare
        for own in rounds.values()
        if len(own) > 1
        for spare in sorted(own, key=lambda score: score.attempt.precedence)[1:]
    ]


def hide_spare_scores(scores: QuerySet[Any]) -> list[int]:
    """Returns their attempts."""
    spares = [score.attempt_id for score in spare_scores(scores.filter(hidden=False))]
    scores.filter(attempt__in=spares).update(hidden=True)
    return spares
