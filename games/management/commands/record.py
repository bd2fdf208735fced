import json
from argparse import ArgumentParser
from typing import Any

from games.attempts.access import find_attempt, record_of
from games.engine.records import write_record
from games.errors import Refusal
from games.management import base


class Command(base.Command):
    help = "Print an attempt's record, even while its deal is secret."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("attempt", type=int)
        parser.add_argument(
            "--solution", action="store_true", help="give the deal's winning line as the moves"
        )

    def handle(self, *args: Any, attempt: int, solution: bool, **options: Any) -> None:
        found = find_attempt(attempt)
        deal = found.deal
        if solution and not deal.proven:
            raise Refusal("That deal came from a chosen seed, so no winning line is stored.")
        line = write_record(deal.variant, deal.seed, deal.opening, deal.solution)
        self.stdout.write(json.dumps(line if solution else record_of(found)))
