"""Which leaderboards are worth offering: those that list somebody."""

from typing import get_args

from games import clock
from games.attempts.models import Attempt, Mode
from games.deals.pool import WantedDifficulty
from games.engine.variant import Variant
from games.engine.variants import VARIANTS
from games.leaderboards.periods import Period, all_time_name, period_name
from games.leaderboards.rankings import orders_listing, orders_with_rows
from games.players.models import Player
from games.reports.leaderboards import LeaderboardPage, LeaderboardWanted, rivals_of

_FILTERS = {"period": get_args(Period), "difficulty": get_args(WantedDifficulty)}


class Menus:
    """The leaderboards that are one choice away from the one asked for."""

    def __init__(self, variant: Variant, asked: LeaderboardWanted, viewer: Player | None) -> None:
        self._slug, self._viewer, self._today = variant.slug, viewer, clock.now().date()
        self._nearby = {
            (field, value): asked.model_copy(update={field: value})
            for field, values in _FILTERS.items()
            for value in values
        }
        self.rivals = rivals_of(viewer) if asked.among == "rivals" else None
        names = map(self._name, self._nearby.values())
        self._orders = (
            orders_listing(names, self.rivals) if self.rivals else orders_with_rows(names)
        )
        opening = None if "by" in asked.model_fields_set else self._with_rows(asked)
        self.wanted = opening or asked
        """As asked, but in an order that has rows if none was named."""

    def offered(self, shown: LeaderboardPage) -> dict[str, dict[str, LeaderboardWanted]]:
        """For each field, the values to offer and where each leads. The present ones are there."""
        here = self.wanted
        orders = self._orders.get(self._name(here), [])
        menus: dict[str, dict[str, LeaderboardWanted]] = {
            "by": {by: here.model_copy(update={"by": by}) for by in orders},
            "among": {"everyone": here.model_copy(update={"among": "everyone"})},
            **{field: {} for field in _FILTERS},
        }
        for (field, value), there in self._nearby.items():
            if with_rows := self._with_rows(there):
                menus[field][value] = with_rows
            elif value == LeaderboardWanted.model_fields[field].default:
                # A chosen filter keeps its menu, and a way to take it off, even on an empty board.
                menus[field][value] = there
        if not self.rivals and self._lists_a_rival(shown):
            menus["among"]["rivals"] = here.model_copy(update={"among": "rivals"})
        return {field: menu | {getattr(here, field): here} for field, menu in menus.items()}

    def _lists_a_rival(self, shown: LeaderboardPage) -> bool:
        races = Attempt.objects.filter(mode=Mode.RACE, contested=True, player=self._viewer)
        if not (self._viewer and races.exists()):
            return False
        if shown.you and shown.you.rank:  # The viewer is among them, which saves finding the rest.
            return True
        name = self._name(self.wanted)
        return self.wanted.by in orders_listing([name], rivals_of(self._viewer)).get(name, ())

    def _name(self, wanted: LeaderboardWanted) -> str:
        return period_name(self._slug, wanted.period, wanted.difficulty, self._today).name

    def _with_rows(self, wanted: LeaderboardWanted) -> LeaderboardWanted | None:
        orders = self._orders.get(self._name(wanted))
        if not orders:
            return None
        return wanted if wanted.by in orders else wanted.model_copy(update={"by": orders[0]})


def variants_with_rows() -> list[Variant]:
    variants = {all_time_name(slug).name: variant for slug, variant in VARIANTS.items()}
    # Every other order lists only those whom one of these lists.
    orders = orders_with_rows(variants, sorts=("wins", "win_rate", "rating"))
    return [variant for name, variant in variants.items() if orders.get(name)]
