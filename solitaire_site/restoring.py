"""Putting a backup into SQLite, or into PostgreSQL."""

import os
import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from tqdm import tqdm

from games import clock
from games.errors import OperatorError
from games.players.models import Player
from solitaire_site import preparation, server_lock
from solitaire_site.backups import (
    copy_database,
    failing_as,
    live_file,
    open_read_only,
    scratch_folder,
)


def restore_into_sqlite(backup: Path) -> Path | None:
    """Returns where the database that it replaced is kept, if there was one."""
    live, kept = live_file(), None
    with failing_as(f"Cannot restore {backup}"), server_lock.alone():
        _check(backup)
        with copy_database(backup, beside=live) as copy:
            if live.exists():
                kept = live.with_name(f"replaced-{clock.now():%Y%m%d-%H%M%S-%f}.sqlite3")
            # A killed server leaves its last commits in the -wal file, so that is kept too.
            for suffix in ("", "-wal", "-shm"):
                part = Path(f"{live}{suffix}")
                if kept and part.exists():
                    part.rename(f"{kept}{suffix}")
                part.unlink(missing_ok=True)
            copy.rename(live)
    return kept


def restore_into_postgresql(backup: Path) -> None:
    """Stream every table across, in one transaction."""
    with failing_as(f"Cannot restore {backup}"), server_lock.alone():
        _check(backup)
        preparation.migrate()
        with (
            _migrated(backup) as copy,
            closing(open_read_only(copy)) as source,
            transaction.atomic(),
        ):
            if Player.objects.exists():
                raise OperatorError("The database at DATABASE_URL has players. Use an empty one.")
            _copy_tables(source)


@contextmanager
def _migrated(backup: Path) -> Iterator[Path]:
    """A copy with this release's tables, made by a child whose site is that copy."""
    with scratch_folder(settings.DATA_DIR) as folder:
        path = folder / "solitaire.sqlite3"
        with copy_database(backup, beside=path) as copy:
            copy.rename(path)
        env = {**os.environ, "SOLITAIRE_DATA_DIR": str(folder), "DATABASE_URL": "", "REDIS_URL": ""}
        migrate = [sys.executable, "-m", "django", "migrate", "--verbosity=0", "--skip-checks"]
        if subprocess.run(migrate, env=env, check=False).returncode:
            raise OperatorError(f"{backup} could not be brought up to this release.")
        yield path


def _copy_tables(source: sqlite3.Connection) -> None:
    models = [each for each in apps.get_models(include_auto_created=True) if not each._meta.proxy]
    quote = connection.ops.quote_name
    columns_of = {
        quote(model._meta.db_table): ", ".join(
            quote(field.column) for field in model._meta.fields if field.column
        )
        for model in models
    }
    total = sum(source.execute(f"SELECT count(*) FROM {each}").fetchone()[0] for each in columns_of)
    with connection.cursor() as cursor, tqdm(total=total, unit=" rows", disable=None) as progress:
        cursor.execute(f"TRUNCATE {', '.join(columns_of)}")
        for table, columns in columns_of.items():
            # PostgreSQL reads SQLite's spelling of times, booleans and JSON as it is.
            with cursor.copy(f"COPY {table} ({columns}) FROM STDIN") as copy:
                for row in source.execute(f"SELECT {columns} FROM {table}"):
                    copy.write_row(row)
                    progress.update()
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
        cursor.execute(f"ANALYZE {', '.join(columns_of)}")


def _check(backup: Path) -> None:
    """Refuse a damaged or foreign file."""
    if not backup.is_file():
        raise OperatorError(f"There is no file {backup}.")
    with closing(open_read_only(backup)) as source:
        if (verdict := source.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
            raise OperatorError(f"{backup} is damaged: {verdict}")
        if not source.execute(f"PRAGMA table_info({Player._meta.db_table})").fetchone():
            raise OperatorError(f"{backup} is not a Solitaire Race backup.")
        applied = set(source.execute("SELECT app, name FROM django_migrations"))
    if applied - set(MigrationLoader(None).disk_migrations):
        raise OperatorError(f"{backup} is from a newer release. Upgrade first.")
