"""The site as one ASGI application. `serve` runs it, and starts `hub` first."""

import asyncio
import os
import re
from typing import Any

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "solitaire_site.settings")
_django: Any = get_wsgi_application()

from games.realtime.hub import Hub  # noqa: E402
from games.realtime.routing import socket_routes  # noqa: E402
from solitaire_site.forwarding import resolve_client  # noqa: E402
from solitaire_site.server.page_threads import PageThreads  # noqa: E402

hub = Hub()
_sockets = socket_routes(hub)

_pages = PageThreads(_django, threads=3)
_slow_pages = PageThreads(_django, threads=3)
_MAY_BE_SLOW = re.compile(r"/api/v1/(solo|daily/.*/attempt|attempts/.*/hint)|/account/.*")
"""These wait for a deal, the solver or a password's hash, and must not hold up other pages."""
_turnstile = asyncio.Lock()


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    # One arrival for every two turns of the event loop. Turns are long only when the process is
    # busy, and then a crowd waits here instead of slowing the moves of those who are playing.
    async with _turnstile:
        await asyncio.sleep(0)
    if scope["type"] == "websocket":
        handler = _sockets
    else:
        handler = _slow_pages if _MAY_BE_SLOW.fullmatch(scope["path"]) else _pages
    await handler(resolve_client(scope), receive, send)
