"""A player's own counts and personal best, which are for their profile and rank nobody.

So they take in games that a leaderboard cannot: a daily's time, and races that are not ranked only
because of a head start or because anyone could watch.
"""

from django.db.models import Q

from games.attempts.models import RACE_WIN, AttemptQuerySet, Forfeit, Mode, State, Unranked
from games.leaderboards.models import PersonalTotal

FIRST_TRY_MODES = (Mode.RACE, Mode.DAILY, Mode.CHALLENGE, Mode.SOLO)
_FAIR_TRIES = ("", Unranked.HEAD_STARTS, Unranked.OPEN_BOARDS)
_ALL_TRIES = (*_FAIR_TRIES, Unranked.HINT)

PERSONAL = Q(unranked="") | Q(unranked__in=_ALL_TRIES, took_part=True)
"""A first try at secret cards, which nobody else cut short."""
UNAIDED = Q(unranked__in=_FAIR_TRIES, took_part=True, forfeit="", head_start=0)
"""Only these can be a personal best: the most cards home, and then the least time."""
# `Attempt.contested` would not do: the first release's races all have it.
_CONTESTED = Q(unranked="", rated__isnull=False) | RACE_WIN


def add_to_personal_totals(attempts: AttemptQuerySet) -> None:
    """Their players' results must be locked, and their races rated."""
    PersonalTotal.objects.bulk_create(
        personal_totals_with(attempts),
        update_conflicts=True,
        unique_fields=["player", "slug"],
        update_fields=[
            *("played", "solved", "helped", "from_head_start", "contested_races"),
            *("best", "best_ms", "best_game"),
        ],
    )


def personal_totals_with(attempts: AttemptQuerySet) -> list[PersonalTotal]:
    """The totals that these attempts count in, with them added in any order, but not saved."""
    games = attempts.final().filter(PERSONAL, player__banned=False, player__is_active=True)
    rows = list(
        games.annotate(unaided=UNAIDED, was_contested=_CONTESTED).values_list(
            *("pk", "player", "slug", "state", "forfeit", "head_start", "best", "best_ms"),
            *("unaided", "was_contested"),
            named=True,
        )
    )
    stored = PersonalTotal.objects.filter(
        player__in={game.player for game in rows}, slug__in={game.slug for game in rows}
    )
    totals = {total.pk: total for total in stored}
    for game in rows:
        if (pk := (game.player, game.slug)) not in totals:
            totals[pk] = PersonalTotal(player_id=game.player, slug=game.slug)
        total = totals[pk]
        total.played += 1
        total.contested_races += game.was_contested
        if game.state == State.CLEARED and game.forfeit != Forfeit.PACE:
            total.solved += game.unaided
            total.from_head_start += game.head_start > 0
            total.helped += not (game.unaided or game.head_start)
        held = -total.best, total.best_ms, total.best_game_id
        # With no time, any cards that are home were dealt there.
        if game.unaided and game.best_ms and (-game.best, game.best_ms, game.pk) < held:
            total.best, total.best_ms, total.best_game_id = game.best, game.best_ms, game.pk
    return list(totals.values())
