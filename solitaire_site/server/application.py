"""The ASGI application: it starts the background work, and hands out connections."""

import asyncio
import gc
import logging
import sys
import time
from contextlib import closing, suppress
from functools import partial
from typing import Any

from django.db import connection
from django.urls import get_resolver

from games.db.outages import watch_for_hangs
from games.errors import OperatorError, Unavailable
from games.realtime.hub import Hub
from games.realtime.routing import socket_routes
from solitaire_site import preparation
from solitaire_site.cleanup import clean_up
from solitaire_site.forwarding import resolve_client
from solitaire_site.server.deal_worker import run_deal_worker
from solitaire_site.server.pages import Pages, refuse

logger = logging.getLogger(__name__)

_CLOSED_SOCKETS_KEPT = 500
_DRAIN_SECONDS = 5


class Application:
    def __init__(self) -> None:
        self.hub = Hub()
        self._handlers: dict[str, Any] = {}
        self._starting = asyncio.Lock()
        self._connections = 0
        self._closed_sockets = 0

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        if scope["type"] == "lifespan":
            return await self._live(receive, send)
        if not self._handlers:  # Daphne sends no lifespan events.
            try:
                await self.start()
            except OperatorError as error:
                logger.warning("%s", error)
                return await refuse(scope, send, Unavailable("server_not_started"))
        self._connections += 1
        try:
            await self._handlers[scope["type"]](resolve_client(scope), receive, send)
        finally:
            self._connections -= 1
            self._closed_sockets += scope["type"] == "websocket"

    async def start(self) -> None:
        async with self._starting:
            if not self._handlers:
                await asyncio.to_thread(preparation.prepare)
                pages = Pages()
                self._start_background_work(pages)
                self._handlers = {"http": pages, "websocket": socket_routes(self.hub)}
                get_resolver().reverse_dict  # noqa: B018 (loads every view)
                _tune_process()

    async def stop(self) -> None:
        """Let the requests and moves in hand finish, and send sockets elsewhere."""
        logger.info("Stopping, with %s connections to finish", self._connections)
        give_up_at = time.monotonic() + _DRAIN_SECONDS
        if self._handlers:
            await self.hub.stop()
        while self._connections and time.monotonic() < give_up_at:
            await asyncio.sleep(0.05)

    async def _live(self, receive: Any, send: Any) -> None:
        await receive()
        try:
            await self.start()
        except OperatorError as error:
            await send({"type": "lifespan.startup.failed", "message": str(error)})
        else:
            await send({"type": "lifespan.startup.complete"})
            await receive()
            await self.stop()
            await send({"type": "lifespan.shutdown.complete"})

    def _start_background_work(self, pages: Pages) -> None:
        self.hub.start()
        self.hub.tasks.every(0, run_deal_worker)
        self.hub.tasks.every(60, self._collect_closed_sockets)
        self.hub.tasks.every(3600, partial(pages.threads.run, _clean_up))
        if connection.vendor == "postgresql":
            self.hub.tasks.every(1, watch_for_hangs)

    async def _collect_closed_sockets(self) -> None:
        """Each leaves 11 KB that only a full collection frees, whose pause grows with the open."""
        if self._closed_sockets > max(self._connections, _CLOSED_SOCKETS_KEPT):
            self._closed_sockets = 0
            gc.collect()


def _clean_up() -> None:
    with closing(connection):
        clean_up()


def _tune_process() -> None:
    # A collection stops every game, so full ones are rare. The threshold is above what a busy
    # server's waiting moves hold: at 3,000 they set off collections that took a tenth of its time.
    gc.freeze()
    gc.set_threshold(15_000, 1, 100)
    sys.setswitchinterval(0.001)  # A page's thread gives way to the event loop sooner.
    if sys.platform != "win32":
        import resource

        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        files = 10_240 if most == resource.RLIM_INFINITY else most  # macOS refuses more.
        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (files, most))
