from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from games.management import base
from solitaire_site.backups import back_up, tidy_up_if_stopped


class Command(base.Command):
    help = "Copy a SQLite site, with its generated secret key, into one file. It may be serving."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="the new file")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        tidy_up_if_stopped()
        back_up(file)
        self.stdout.write(f"Wrote {file}. It holds sessions and secret deals, so keep it private.")
