import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from games.engine.records import MAX_RECORD_BYTES, BadMoveInRecord, read_record
from games.errors import Refusal
from games.management import base


class Command(base.Command):
    help = "Replay records and print a verdict on each, one a line. Exits 1 if any is invalid."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "files", nargs="+", metavar="FILE", help="one record a file; - is standard input"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        all_valid = True
        for name in options["files"]:
            verdict = _judge(name)
            all_valid &= verdict["valid"]
            self.stdout.write(json.dumps(verdict))
        if not all_valid:
            sys.exit(1)


def _judge(name: str) -> dict[str, Any]:
    try:
        game = read_record(_read(name)).replay()
    except BadMoveInRecord as error:
        return {"valid": False, "file": name, "at": error.at, "reason": str(error)}
    except Refusal as error:
        return {"valid": False, "file": name, "reason": str(error)}
    return {"valid": True, "cleared": game.cleared, "banked": game.banked}


def _read(name: str) -> bytes:
    enough = MAX_RECORD_BYTES + 1  # One byte over shows that a file is too long.
    try:
        if name == "-":
            return sys.stdin.buffer.read(enough)
        with Path(name).open("rb") as file:
            return file.read(enough)
    except OSError as error:
        raise Refusal(f"Cannot read the file: {error.strerror}.") from error
