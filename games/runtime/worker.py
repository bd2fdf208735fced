"""The child process that keeps the pool full, and writes reviews when no deal is urgent."""

import gc
import logging
import os
import sys
import threading
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module

import django
from django.conf import settings
from django.db import Error, connection

from games.runtime.subprocesses import yield_to_server

logger = logging.getLogger("games.runtime.worker")

_APPS = ["django.contrib.auth", "django.contrib.contenttypes"]
_APPS += ["games.players", "games.deals", "games.attempts", "games.reviews"]
"""Only those whose models it uses. The others' libraries would add 25 MB."""


def work() -> None:
    yield_to_server()
    site = vars(import_module(os.environ["DJANGO_SETTINGS_MODULE"]))
    same = {name: value for name, value in site.items() if name.isupper()}
    settings.configure(**same | {"INSTALLED_APPS": _APPS})
    django.setup()
    # Models can be imported only after the set-up.
    from games.deals.stocking import Stocker
    from games.reviews.queue import write_next_review

    gc.freeze()
    stocker = Stocker()
    # Grading takes seconds, and someone waiting for a first deal should not wait behind it.
    threading.Thread(target=_repeat, args=(stocker.add_graded_deal, 3.0), daemon=True).start()
    review = partial(write_next_review, give_way=stocker.nothing_urgent.wait)
    threading.Thread(target=_repeat, args=(review, 1.0), daemon=True).start()
    threading.Thread(target=_repeat, args=(stocker.add_proven_deal, 0.5), daemon=True).start()
    sys.stdin.read()  # A pipe from the server, which closes however that ends.
    os._exit(0)


def _repeat(do_a_job: Callable[[], bool], rest_seconds: float) -> None:
    while True:
        try:
            if do_a_job():
                gc.collect()  # A search leaves many megabytes of stacks, which refer to each other.
            else:
                time.sleep(rest_seconds)
        except Error as error:
            logger.warning("The deal worker cannot use the database: %s", error)
            connection.close()
            time.sleep(1)
        except Exception:
            logger.exception("The deal worker failed")
            os._exit(1)


if __name__ == "__main__":
    work()
