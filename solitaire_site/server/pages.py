"""HTTP: Django's WSGI handler on a few threads, behind the limits that not every server has.

Django's ASGI handler would start a thread and a database connection for every request.
"""

import re
from contextlib import closing
from io import BytesIO
from typing import Any

import orjson
from a2wsgi.wsgi import build_environ
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _

from games.db.outages import refusing_while_hung
from games.errors import Refusal, TooLarge
from games.http import refusal_json
from games.players.languages import browsers_language
from games.runtime.threads import DaemonThreads
from games.sentences import word

Message = dict[str, Any]

_BOUNDARY = re.compile(rb';\s*boundary=("[^"]*"|[^;"]*)', re.IGNORECASE)


class Pages:
    def __init__(self) -> None:
        self._django: Any = WSGIHandler()
        self.threads = DaemonThreads(3)
        self._static_files: dict[object, list[Message]] = {}
        """Without them, a rush of 1,000 new visitors takes 56 seconds and not 43."""

    async def __call__(self, scope: Message, receive: Any, send: Any) -> None:
        key = _cache_key(scope)
        if not (response := self._static_files.get(key)):
            try:
                body = await _read_body(scope, receive)
                async with refusing_while_hung():
                    response = await self.threads.run(self._answer, scope, body)
            except Refusal as refusal:
                await refuse(scope, send, refusal)
                return
            if key and response[0]["status"] == 200:
                self._static_files[key] = response
        for message in response:
            await send(message)

    def _answer(self, scope: Message, body: bytes) -> list[Message]:
        """The whole response, so that a client who reads slowly holds no thread."""
        start: Message = {"type": "http.response.start"}

        def start_response(status: str, headers: list[tuple[str, str]]) -> None:
            start["status"] = int(status[:3])
            start["headers"] = [
                (name.lower().encode(), value.strip().encode("latin-1")) for name, value in headers
            ]

        request: Any = {**scope, "headers": _headers(scope, body)}
        environ = build_environ(request, BytesIO(body))  # type: ignore[arg-type]
        with closing(self._django(environ, start_response)) as response:
            return [start, {"type": "http.response.body", "body": b"".join(response)}]


async def refuse(scope: Message, send: Any, refusal: Refusal) -> None:
    """Answer with no thread and no database."""
    if scope["type"] == "websocket":
        await send({"type": "websocket.close"})
        return
    with translation.override(browsers_language(scope)):
        kind, body = b"application/json", orjson.dumps(refusal_json(refusal))
        if b"text/html" in dict(scope["headers"]).get(b"accept", b""):
            message = word(refusal)
            context = {
                "status": refusal.status,
                "heading": _("That did not work"),
                "message": message,
            }
            kind, body = (
                b"text/html; charset=utf-8",
                render_to_string("error.html", context).encode(),
            )
    headers = [(b"content-type", kind), (b"content-length", b"%d" % len(body))]
    if refusal.status == 503:
        headers.append((b"retry-after", b"5"))
    await send({"type": "http.response.start", "status": refusal.status, "headers": headers})
    await send({"type": "http.response.body", "body": body})


def _cache_key(scope: Message) -> object:
    """For a whole static file, all that its response depends on. They change only at a start."""
    if scope["method"] != "GET" or not scope["path"].startswith(settings.STATIC_URL):
        return None
    headers = dict(scope["headers"])
    if headers.keys() & {b"range", b"if-none-match", b"if-modified-since"}:
        return None
    encodings = headers.get(b"accept-encoding", b"")
    return scope["path"], scope["scheme"], b"gzip" in encodings, b"br" in encodings


async def _read_body(scope: Message, receive: Any) -> bytes:
    body, more = bytearray(), True
    announced = int(dict(scope["headers"]).get(b"content-length", 0))
    while max(announced, len(body)) <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
        if not more:
            return bytes(body)
        message = await receive()
        if message["type"] == "http.disconnect":
            raise Refusal("request_cut_short")
        body += message.get("body", b"")
        more = message.get("more_body", False)
    raise TooLarge("body_too_large", most=settings.DATA_UPLOAD_MAX_MEMORY_SIZE)


def _headers(scope: Message, body: bytes) -> list[tuple[bytes, bytes]]:
    # A body sent in chunks states no length, and Django would read none of it.
    stated = {b"content-length": b"%d" % len(body)}
    if kind := dict(scope["headers"]).get(b"content-type"):
        # All text here is UTF-8. Django would obey any other parameter, and fail on some.
        boundary = _BOUNDARY.search(kind)
        stated[b"content-type"] = kind.partition(b";")[0] + (boundary[0] if boundary else b"")
    return [*(each for each in scope["headers"] if each[0] not in stated), *stated.items()]
