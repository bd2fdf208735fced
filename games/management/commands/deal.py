import json
from argparse import ArgumentParser
from collections.abc import Iterable
from typing import Any

from tqdm import tqdm

from games.engine.moves import Move
from games.engine.records import write_record
from games.engine.shuffle import Opening, clean_seed, deal_cards
from games.engine.variant import Variant
from games.engine.variants import VARIANTS, find_variant
from games.errors import OperatorError
from games.management import base
from games.solver.proving import prove_random_deal


class Command(base.Command):
    help = "Print deals as records, one a line: a seed's deal, or new ones with winning lines."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("variant", help=", ".join(VARIANTS))
        which = parser.add_mutually_exclusive_group(required=True)
        which.add_argument("--seed", help="the deal of this seed, with no moves")
        which.add_argument(
            "--winnable", action="store_true", help="random deals, each with a winning line"
        )
        parser.add_argument("--count", type=int, help="how many winnable deals (default: 1)")

    def handle(self, *args: Any, **options: Any) -> None:
        variant, count = find_variant(options["variant"]), options["count"]
        if options["winnable"]:
            self._print_winnable(variant, 1 if count is None else count)
        elif count is not None:
            raise OperatorError("--count goes with --winnable: a seed has only one deal.")
        else:
            seed = clean_seed(options["seed"])
            self._print(variant, seed, deal_cards(variant, seed))

    def _print_winnable(self, variant: Variant, count: int) -> None:
        if count < 1:
            raise OperatorError(f"--count must be 1 or more, not {count}.")
        # disable=None draws the bar only on a terminal.
        for _ in tqdm(range(count), desc=variant.name, unit="deal", disable=None, leave=False):
            deal = prove_random_deal(variant)
            with tqdm.external_write_mode():
                self._print(variant, deal.seed, deal.opening, deal.line)

    def _print(
        self, variant: Variant, seed: str, opening: Opening, moves: Iterable[Move] = ()
    ) -> None:
        self.stdout.write(json.dumps(write_record(variant, seed, opening, moves)))
        self.stdout.flush()
