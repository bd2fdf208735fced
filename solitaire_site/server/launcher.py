"""Daphne, with the limits and the orderly stop that its options cannot give.

tests/site/test_library_names.py lists the undocumented names that this relies on.
"""

import asyncio
import logging
import socket
import sys
from collections.abc import Callable
from typing import Any

from twisted.internet import asyncioreactor, defer

if sys.platform != "win32":
    import uvloop

    # Before Daphne's import, which would install a reactor on the slower standard loop.
    asyncioreactor.install(uvloop.new_event_loop())  # type: ignore[no-untyped-call]

import orjson
from daphne.http_protocol import WebRequest
from daphne.server import Server
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings

from games.errors import OperatorError, TooLarge
from games.http import refusal_json
from games.realtime.client_frames import MAX_FRAME_SIZE
from games.realtime.outbox import MAX_UNREAD_CHARACTERS
from solitaire_site.server.application import Application
from solitaire_site.server.select_limit import make_room

logger = logging.getLogger(__name__)

_LINGER_SECONDS = 5


class SiteServer(Server):  # type: ignore[misc]
    def __init__(
        self, application: Application, host: str, port: int, on_ready: Callable[[int], None]
    ) -> None:
        interface = host.replace(":", r"\:")
        super().__init__(
            application,
            endpoints=[f"tcp:port={port}:interface={interface}:backlog=2048"],
            ping_interval=10,
            ping_timeout=15,
            websocket_handshake_timeout=30,
            websocket_connect_timeout=30,
            websocket_max_message_size=MAX_FRAME_SIZE,
            websocket_max_frame_size=MAX_FRAME_SIZE,
        )
        self._on_ready = on_ready
        self._failure: Exception | None = None

    def run(self) -> None:
        super().run()
        if self._failure:
            raise self._failure

    def listen_success(self, port: Any) -> None:
        self._port = port
        port.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        # Close with a code that says why, and give the client time to read it. Autobahn would reset
        # the connection at the clock's next whole second, which can lose the last frames.
        self.ws_factory.setProtocolOptions(failByDrop=False, closeHandshakeTimeout=_LINGER_SECONDS)
        self.ws_factory.protocol = _Socket
        build_channel = self.http_factory.buildProtocol
        reactor: Any = sys.modules["twisted.internet.reactor"]

        def build_limited_channel(address: Any) -> Any:
            uses_select = isinstance(asyncio.get_running_loop(), asyncio.SelectorEventLoop)
            if uses_select and not make_room(reactor, self._busy_connections()):
                return None
            channel = build_channel(address)
            channel.requestFactory = _Request
            channel.timeOut = 120  # Outlasts a proxy's idle connections. Twisted's is 12 hours.
            return channel

        self.http_factory.buildProtocol = build_limited_channel
        reactor.callLater(0, lambda: asyncio.create_task(self._start()))

    def listen_error(self, failure: Any) -> None:
        advice = "Pick another port with --port, or PORT= for make."
        self._failure = OperatorError(f"{failure.getErrorMessage()} {advice}")
        self.stop()

    def kill_all_applications(self) -> Any:
        return defer.Deferred.fromFuture(asyncio.ensure_future(self._drain()))

    def _busy_connections(self) -> set[Any]:
        states = self.connections.items()
        return {each.transport for each, state in states if "disconnected" not in state}

    async def _start(self) -> None:
        try:
            await self.application.start()
            self._on_ready(self._port.getHost().port)
        except Exception as error:
            self._failure = error
            self.stop()

    async def _drain(self) -> None:
        self._port.stopListening()
        await self.application.stop()
        await asyncio.sleep(0.05)  # The last responses are still in Twisted's buffers.


class _Request(WebRequest):  # type: ignore[misc]
    """Daphne would spool all of a large body to disk before the application could refuse it."""

    _received = 0
    _too_large = False

    def __init__(self, *args: Any, **options: Any) -> None:
        # Django reads forms. Twisted would do it too, on the event loop.
        super().__init__(*args, **options | {"parsePOSTFormSubmission": False})

    def gotLength(self, length: int | None) -> None:
        super().gotLength(0)
        self._check_size(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        self._check_size(self._received)
        if not self._too_large:
            super().handleContentChunk(data)

    def process(self) -> Any:
        # We use neither, and Daphne answers 500 if one is not ASCII.
        for name in (b"sec-websocket-protocol", b"daphne-root-path"):
            self.requestHeaders.removeHeader(name)
        return None if self._too_large else super().process()

    def _check_size(self, size: int) -> None:
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if size > limit and not self._too_large:
            self._too_large = True
            body = orjson.dumps(refusal_json(TooLarge("body_too_large", most=limit)))
            head = b"Content-Type: application/json\r\nConnection: close\r\nContent-Length: %d"
            self.transport.write(
                b"HTTP/1.1 413 Too Large\r\n%s\r\n\r\n%s" % (head % len(body), body)
            )
            # Closed at once, it would be reset, and a proxy that is still sending would answer 502.
            self.transport.loseWriteConnection()
            asyncio.get_running_loop().call_later(_LINGER_SECONDS, self.transport.abortConnection)


class _Socket(WebSocketProtocol):  # type: ignore[misc]
    """Daphne would buffer without end for a client that does not read."""

    _unread: int | None = None
    """Bytes sent since the connection's buffer filled up; None while it has room."""

    def onOpen(self) -> None:
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, streaming=True)

    def pauseProducing(self) -> None:
        self._unread = self._unread or 0

    def resumeProducing(self) -> None:
        self._unread = None

    stopProducing = resumeProducing

    def serverSend(self, content: str, binary: bool = False) -> None:
        if self.state != self.STATE_OPEN:
            return
        # Prepared, as `sendMessage` would hold our frames to the limit on incoming ones.
        self.sendPreparedMessage(self.factory.prepareMessage(content.encode()))
        if self._unread is not None:
            self._unread += len(content)
            if self._unread > MAX_UNREAD_CHARACTERS:
                logger.info("Dropped a client that is not reading")
                self.dropConnection(abort=True)

    def onClose(self, wasClean: bool, code: int, reason: str) -> None:
        if hasattr(self, "server"):  # Daphne fails on a socket whose handshake it never saw.
            super().onClose(wasClean, code, reason)
