import json
from argparse import ArgumentParser
from typing import Any

from games.attempts.access import find_attempt, record_of, solution_record
from games.management import base


class Command(base.Command):
    help = "Print an attempt's record, even while its deal is secret."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("attempt", type=int)
        parser.add_argument(
            "--solution", action="store_true", help="give the deal's winning line as the moves"
        )

    def handle(self, *args: Any, attempt: int, solution: bool, **options: Any) -> None:
        found = find_attempt(attempt)
        self.stdout.write(json.dumps(solution_record(found.deal) if solution else record_of(found)))
