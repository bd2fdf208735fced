"""Sockets reach the database through a few threads of their own, apart from pages and moves."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from channels.db import DatabaseSyncToAsync

P = ParamSpec("P")
T = TypeVar("T")

_THREADS = ThreadPoolExecutor(2, thread_name_prefix="sockets")


async def in_database(operation: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    hop = DatabaseSyncToAsync(operation, thread_sensitive=False, executor=_THREADS)
    result: T = await hop(*args, **kwargs)
    return result
