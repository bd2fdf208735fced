from argparse import ArgumentParser
from functools import partial
from typing import Any

from tqdm import tqdm

from games.attempts.models import Attempt
from games.demo.filling import FIRST_NAMES, fill_site
from games.engine.variants import VARIANTS, find_variant
from games.errors import OperatorError
from games.management import base
from solitaire_site.preparation import migrate

_MAX_DAYS = 365


class Command(base.Command):
    help = "Fill an empty site with dailies, races and solo games, played by marked demo players."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--players", type=int, default=12, help="default: 12")
        parser.add_argument("--days", type=int, default=7, help="up to today; default: 7")
        parser.add_argument(
            "--variant", action="append", help="may be repeated; default: the featured variants"
        )

    def handle(
        self, *args: Any, players: int, days: int, variant: list[str] | None, **options: Any
    ) -> None:
        if not 2 <= players <= len(FIRST_NAMES):
            raise OperatorError(f"--players must be from 2 to {len(FIRST_NAMES)}.")
        if not 1 <= days <= _MAX_DAYS:
            raise OperatorError(f"--days must be from 1 to {_MAX_DAYS}.")
        featured = [each for each in VARIANTS.values() if each.featured]
        variants = list(dict.fromkeys(map(find_variant, variant))) if variant else featured
        migrate()
        fill_site(variants, players, days, partial(tqdm, desc="Playing", unit="deal", disable=None))
        games = Attempt.objects.count()
        self.stdout.write(f"{players} demo players played {games} games. Run `serve` to see them.")
