"""Child processes, which keep the solver's searches away from the server's event loop."""

import multiprocessing
import os
import signal
import sys
import threading

SPAWN = multiprocessing.get_context("spawn")
"""A fork would copy the server's threads' locks and its sockets."""


def yield_to_server() -> None:
    """Called in a child: the CPU goes to the server first, and so does Ctrl-C."""
    if sys.platform != "win32":
        os.nice(5)
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def follow_parent() -> None:
    """Called in a child of `SPAWN`: exit when the server does, however it dies."""
    yield_to_server()
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
