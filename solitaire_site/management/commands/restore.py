from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.db import connection

from games.management import base
from solitaire_site.backups import tidy_up_if_stopped
from solitaire_site.restoring import restore_into_postgresql, restore_into_sqlite


class Command(base.Command):
    help = "Put a backup into a stopped site: its SQLite, or the empty PostgreSQL at DATABASE_URL."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a file that `backup` wrote")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        tidy_up_if_stopped()
        if connection.vendor == "postgresql":
            restore_into_postgresql(file)
        elif kept := restore_into_sqlite(file):
            self.stdout.write(f"The database that was here is kept as {kept}.")
        self.stdout.write(f"Restored {file}. Start the site with `serve`.")
