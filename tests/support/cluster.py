"""One site on several processes, each with a data directory of its own, as on several machines."""

import resource
import shutil
import signal
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil
import psycopg
import pytest

from tests.support.programs import wait_until
from tests.support.services import Postgres, Redis
from tests.support.site import Site


def replicas(folder, envs, static=None):
    """Processes that share only their clock. A copy of collected static files saves seconds."""
    processes = []
    for number, env in enumerate(envs):
        own = Path(folder) / f"web-{number}"
        own.mkdir()
        if static:
            shutil.copytree(static, own / "static")
        if processes:
            (own / "dials").symlink_to(processes[0].folder / "dials")
        processes.append(Site(own, env))
    return processes


def start_together(stack, processes):
    for process in processes:
        process.launch()
        stack.callback(process.stop, signal.SIGKILL)
    for process in processes:
        process.wait_until_serving()


class Cluster:
    def __init__(self, stack, folder, size=2, env=None, static=None, durable=False):
        """The processes start at the same moment, on an empty database."""
        self.postgres = stack.enter_context(Postgres(durable))
        self.redis = stack.enter_context(Redis())
        env = {"DATABASE_URL": self.postgres.url(), "REDIS_URL": self.redis.url, **(env or {})}
        self.processes = replicas(folder, [env] * size, static)
        start_together(stack, self.processes)

    @contextmanager
    def read_only_database(self):
        """As a hosted database is when its disk is full, or a replica before it takes over."""
        with psycopg.connect(self.postgres.url(), autocommit=True) as operator:
            operator.execute("ALTER SYSTEM SET default_transaction_read_only = on")
            operator.execute("SELECT pg_reload_conf()")
            try:
                yield
            finally:
                operator.execute("ALTER SYSTEM RESET default_transaction_read_only")
                operator.execute("SELECT pg_reload_conf()")


@contextmanager
def stopped(service, how=None):
    """A server, Redis or PostgreSQL is down within this block, and answers again after it."""
    service.stop(*filter(None, [how]))
    try:
        yield
    finally:
        service.start()


@contextmanager
def frozen(service):
    """It keeps its connections open and answers nothing."""
    parent = psutil.Process(service.process.pid)
    with ExitStack() as stack:
        _suspend(stack, parent)
        if isinstance(service, Postgres):  # It has a process for each connection.
            # Until the signal takes effect, it can still start and reap them.
            wait_until(lambda: parent.status() == psutil.STATUS_STOPPED, "PostgreSQL to freeze")
            for child in parent.children():
                _suspend(stack, child)
        yield


def _suspend(stack, process):
    """A process may end at any moment, which must not leave the others frozen."""
    stack.callback(_signal_if_alive, process, signal.SIGCONT)
    _signal_if_alive(process, signal.SIGSTOP)


def _signal_if_alive(process, how):
    with suppress(psutil.NoSuchProcess):
        process.send_signal(how)


@contextmanager
def full_disk(site):
    """The system refuses the server's writes beyond the first bytes of any file."""
    if not hasattr(resource, "prlimit"):
        pytest.skip("Limiting another process's writes needs Linux")
    before = resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, (1, before[1]))
    try:
        yield
    finally:
        resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, before)


def deal_worker_of(site):
    """The process id of the latest, as the log gives it."""
    return int(site.log.rsplit("The deal worker is process ", 1)[1].split()[0])
