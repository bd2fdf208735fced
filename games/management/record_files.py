"""What the commands that read records share: a line of JSON for each file."""

import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from games.engine.records import MAX_RECORD_BYTES, BadMoveInRecord, Record, read_record
from games.errors import OperatorError, Refusal
from games.management import base


class RecordCommand(base.Command):
    def judge(self, record: Record) -> dict[str, Any]:
        raise NotImplementedError

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "files", nargs="+", metavar="FILE", help="one record a file; - is standard input"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        all_valid = True
        for name in options["files"]:
            verdict = self._judge_file(name)
            all_valid &= verdict.get("valid", True)
            self.stdout.write(json.dumps(verdict))
        if not all_valid:
            sys.exit(1)

    def _judge_file(self, name: str) -> dict[str, Any]:
        try:
            return self.judge(read_record(_read(name)))
        except BadMoveInRecord as error:
            return {"valid": False, "file": name, "at": error.at, "reason": base.explain(error)}
        except (Refusal, OperatorError) as error:
            return {"valid": False, "file": name, "reason": base.explain(error)}


def _read(name: str) -> bytes:
    enough = MAX_RECORD_BYTES + 1  # One byte over shows that a file is too long.
    try:
        if name == "-":
            return sys.stdin.buffer.read(enough)
        with Path(name).open("rb") as file:
            return file.read(enough)
    except OSError as error:
        raise OperatorError(f"Cannot read the file: {error.strerror}.") from error
