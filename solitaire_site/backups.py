"""A backup is one SQLite file."""

import shutil
import signal
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from django.db import connection
from filelock import FileLock

from games.errors import OperatorError

_SCRATCH, _CONTENTS = ".copying-", "solitaire-race"


def back_up(target: Path) -> None:
    """Copy the database as of one moment, while the site plays on."""
    if connection.vendor != "sqlite":
        raise OperatorError(
            "This site is on PostgreSQL (DATABASE_URL), so back it up with pg_dump."
        )
    if not live_file().exists():
        raise OperatorError(f"There is no site in {live_file().parent}. Check SOLITAIRE_DATA_DIR.")
    if target.exists():
        raise OperatorError(f"{target} exists already. Name a new file.")
    _write(target)


def back_up_before_migrating(migrations_applied: int) -> Path:
    """Named for its schema, so an upgrade that fails at every start cannot fill the disk."""
    target = live_file().with_name(f"before-upgrade-{migrations_applied}.sqlite3")
    _write(target)
    return target


def _write(target: Path) -> None:
    with failing_as(f"Cannot write {target}"), copy_database(live_file(), beside=target) as copy:
        copy.replace(target)


@contextmanager
def copy_database(database: Path, beside: Path) -> Iterator[Path]:
    """A whole copy, to be renamed into place, so that a failure leaves no half of one."""
    with scratch_folder(beside.parent) as folder:
        path = folder / "copy"
        path.touch(mode=0o600)
        with closing(open_read_only(database)) as source, closing(sqlite3.connect(path)) as copy:
            source.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
        yield path


@contextmanager
def scratch_folder(within: Path) -> Iterator[Path]:
    """Locked while in use, so that one left by a killed process can be told apart."""
    remove_abandoned_copies(within)
    with TemporaryDirectory(dir=within, prefix=_SCRATCH) as name, FileLock(Path(name) / "lock"):
        (contents := Path(name) / _CONTENTS).mkdir()
        yield contents


def remove_abandoned_copies(within: Path) -> None:
    for contents in within.glob(f"{_SCRATCH}*/{_CONTENTS}"):
        with suppress(OSError):  # It is in use, which is a timeout, or another user's.
            with FileLock(contents.parent / "lock", timeout=0):
                pass
            shutil.rmtree(contents.parent)


def tidy_up_if_stopped() -> None:
    """By default, SIGTERM ends Python without leaving its `with` blocks."""
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))


def open_read_only(database: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{database.resolve().as_uri()}?mode=ro", uri=True, timeout=10)


def live_file() -> Path:
    return Path(connection.settings_dict["NAME"])


@contextmanager
def failing_as(what: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise OperatorError(f"{what}: {getattr(error, 'strerror', None) or error}.") from error
