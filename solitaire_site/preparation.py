"""Readying the database, translations and static files. Several processes may do it at once."""

import logging
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import Error as DatabaseError
from django.db import OperationalError, connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.db.migrations.exceptions import MigrationSchemaMissing
from django.db.migrations.executor import MigrationExecutor
from django.db.transaction import TransactionManagementError
from filelock import FileLock

from games.errors import OperatorError
from solitaire_site import server_lock
from solitaire_site.backups import back_up_before_migrating, remove_abandoned_copies
from solitaire_site.signing_key import agree_on_key
from solitaire_site.static_files import collect_if_changed
from solitaire_site.translations import compile_if_changed

logger = logging.getLogger(__name__)

_MIGRATION_LOCK = 0x50117A12E


@cache
def prepare() -> None:
    """All that a process does before it serves."""
    logging.raiseExceptions = False  # Or on a full disk, each line of the log would fail loudly.
    with _naming_what_cannot_be_written():
        server_lock.mark_as_served()
        remove_abandoned_copies(settings.DATA_DIR)
        with closing(connection):
            check_services()
            migrate()
            agree_on_key()
        connection_created.connect(_limit_idle_transactions)
        with FileLock(settings.DATA_DIR / "preparing.lock"):
            compile_if_changed()
            collect_if_changed()


@contextmanager
def _naming_what_cannot_be_written() -> Iterator[None]:
    try:
        yield
    except (OSError, OperationalError, TransactionManagementError, MigrationSchemaMissing) as error:
        # Django's own tidying up fails in its turn, and hides the first failure.
        cause = error.__context__ if isinstance(error, TransactionManagementError) else error
        if connection.vendor == "postgresql" and not isinstance(cause, OSError):
            raise OperatorError(f"Cannot prepare the database at DATABASE_URL: {cause}") from error
        raise OperatorError(
            f"Cannot prepare {settings.DATA_DIR} (SOLITAIRE_DATA_DIR): {cause or error}\n"
            "Check that its disk has free space and can be written to."
        ) from error


def check_services() -> None:
    """Stop early, naming the setting, if PostgreSQL or Redis is half set up or out of reach."""
    on_postgres = connection.vendor == "postgresql"
    if on_postgres != bool(settings.REDIS_URL):
        given, missing = ("DATABASE_URL", "REDIS_URL")[:: 1 if on_postgres else -1]
        raise OperatorError(
            f"{given} is set but {missing} is not. Set both, or neither for SQLite."
        )
    try:
        with FileLock(settings.DATA_DIR / "preparing.lock"):
            if not on_postgres and not Path(connection.settings_dict["NAME"]).exists():
                Path(connection.settings_dict["NAME"]).touch(mode=0o600)
            connection.ensure_connection()
    except (DatabaseError, OSError) as error:
        setting = "DATABASE_URL" if on_postgres else "SOLITAIRE_DATA_DIR"
        raise OperatorError(f"Cannot open the database at {setting}: {error}") from error
    if settings.REDIS_URL:
        import redis  # Only now, as it takes 8 MB.

        try:
            redis.Redis.from_url(settings.REDIS_URL, socket_timeout=3).ping()
        except (redis.RedisError, TypeError, ValueError) as error:  # A bad option in the URL too.
            raise OperatorError(f"Cannot reach Redis at REDIS_URL: {error}") from error


def migrate() -> None:
    with FileLock(settings.DATA_DIR / "preparing.lock"), _only_one_process():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            if connection.vendor == "sqlite" and (applied := executor.loader.applied_migrations):
                backup = back_up_before_migrating(len(applied))
                logger.info("Upgrading the database. As it was, it is backed up in %s", backup)
            with _all_or_nothing():
                call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


@contextmanager
def _all_or_nothing() -> Iterator[None]:
    """Django commits a migration's tables before it records the migration. If the disk filled up
    between the two, no later start could go on."""
    if connection.vendor != "sqlite":
        yield
        return
    # SQLite cannot switch these checks inside a transaction. Each migration ends with its own.
    with connection.constraint_checks_disabled(), transaction.atomic():
        yield


def _limit_idle_transactions(connection: BaseDatabaseWrapper, **_: object) -> None:
    """A process whose machine vanishes must not keep a room locked for the others."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:  # PgBouncer would refuse it as a start-up option.
            cursor.execute("SET idle_in_transaction_session_timeout = '20s'")


@contextmanager
def _only_one_process() -> Iterator[None]:
    """PostgreSQL's own lock, as its processes may not share a data directory."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATION_LOCK])
