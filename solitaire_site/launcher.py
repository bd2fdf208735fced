"""Daphne, with the limits and the orderly stop that it lacks."""

import asyncio
import gc
import logging
import resource
import socket
import sys
import time
from collections.abc import Callable
from typing import Any

import uvloop

# Daphne makes its event loop when it is imported.
asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())

from autobahn.websocket.protocol import PreparedMessage  # noqa: E402
from daphne.http_protocol import WebRequest  # noqa: E402
from daphne.server import Server, twisted_loop  # noqa: E402
from daphne.ws_protocol import WebSocketProtocol  # noqa: E402
from django.conf import settings  # noqa: E402
from twisted.internet import defer  # noqa: E402

logger = logging.getLogger(__name__)

LARGEST_FRAME = 4096
MOST_UNREAD_BYTES = 2 * 2**20
"""A client that lets this much pile up is not reading, and is dropped."""
_DRAIN_SECONDS = 5


class _LimitedRequest(WebRequest):  # type: ignore[misc]
    """Refuses a large body as it starts to arrive; Daphne would first spool all of it to disk."""

    _received = 0

    def gotLength(self, length: int | None) -> None:
        super().gotLength(0)
        self._refuse_above_limit(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        if not self._refuse_above_limit(self._received):
            super().handleContentChunk(data)

    def process(self) -> Any:
        return None if self._received > settings.DATA_UPLOAD_MAX_MEMORY_SIZE else super().process()

    def _refuse_above_limit(self, size: int) -> bool:
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if size > limit and not self.transport.disconnecting:
            body = b'{"detail": "A request body is at most %d bytes."}' % limit
            head = b"Content-Type: application/json\r\nConnection: close\r\nContent-Length: %d"
            self.transport.write(
                b"HTTP/1.1 413 Too Large\r\n%s\r\n\r\n%s" % (head % len(body), body)
            )
            self.transport.loseConnection()
        return bool(size > limit)


class _LimitedSocket(WebSocketProtocol):  # type: ignore[misc]
    def check_timeouts(self) -> None:
        super().check_timeouts()
        buffered = len(self.transport.dataBuffer) - self.transport.offset
        if buffered + self.transport._tempDataLen > MOST_UNREAD_BYTES and not self.droppedByMe:
            logger.info("Dropped a client that is not reading")
            self.dropConnection(abort=True)

    def dataReceived(self, data: bytes) -> None:
        self._dataReceived(data)  # Autobahn would first colour a debug line that nobody reads.

    def serverSend(self, content: Any, binary: bool = False) -> None:
        if self.state != self.STATE_OPEN:
            return
        # Prepared, as `sendMessage` would hold our frames to the limit on incoming ones.
        payload, transport = content if binary else content.encode(), self.transport
        frame = PreparedMessage(payload, binary, applyMask=False, doNotCompress=True).payloadHybi
        if not (transport.dataBuffer or transport._tempDataLen):
            # Twisted would ask the loop when the socket can be written, which costs more than this.
            sent = transport.writeSomeData(frame)
            frame = frame[sent:] if isinstance(sent, int) else frame
        if frame:
            transport.write(frame)


class SiteServer(Server):  # type: ignore[misc]
    def __init__(
        self, application: Any, host: str, port: int, on_listening: Callable[[int], None]
    ) -> None:
        interface = host.replace(":", r"\:")
        super().__init__(
            application,
            endpoints=[f"tcp:port={port}:interface={interface}:backlog=2048"],
            ping_interval=10,
            ping_timeout=15,
            websocket_handshake_timeout=30,
            websocket_connect_timeout=30,
            websocket_max_message_size=LARGEST_FRAME,
            websocket_max_frame_size=LARGEST_FRAME,
        )
        self.failure: str | None = None
        self._on_listening = on_listening
        self._ports: list[Any] = []

    def listen_success(self, port: Any) -> None:
        self._ports.append(port)
        port.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        accept = port.doRead

        def accept_a_few() -> Any:
            # Twisted would take hundreds at once, and every move would wait for their handshakes.
            port.numberAccepts = 2
            return accept()

        port.doRead = accept_a_few
        self.ws_factory.protocol = _LimitedSocket
        self.ws_factory.setProtocolOptions(failByDrop=False)  # Close with a code that says why.
        build_channel = self.http_factory.buildProtocol

        def build_limited_channel(address: Any) -> Any:
            channel = build_channel(address)
            channel.requestFactory = _LimitedRequest
            return channel

        self.http_factory.buildProtocol = build_limited_channel
        self.http_factory.timeOut = 75  # Twisted would keep an idle connection for 12 hours.
        _tune_process()
        twisted_loop.call_soon(self._on_listening, port.getHost().port)

    def listen_error(self, failure: Any) -> None:
        self.failure = failure.getErrorMessage()
        self.stop()

    def kill_all_applications(self) -> Any:
        return defer.Deferred.fromFuture(asyncio.ensure_future(self._drain()))

    async def _drain(self) -> None:
        """Stop listening, let requests and moves in hand finish, and send sockets elsewhere."""
        logger.info("Stopping, with %s connections to finish", len(self._busy()))
        for port in self._ports:
            port.stopListening()
        give_up_at, told = time.monotonic() + _DRAIN_SECONDS, set()
        while self._busy() and time.monotonic() < give_up_at:
            for protocol in self._busy():
                if isinstance(protocol, WebSocketProtocol) and protocol not in told:
                    told.add(protocol)
                    protocol.application_queue.put_nowait({"type": "server.stopping"})
            await asyncio.sleep(0.05)
        await asyncio.sleep(0.05)  # The last responses are still in Twisted's buffers.

    def _busy(self) -> list[Any]:
        return [
            protocol
            for protocol, details in self.connections.items()
            if (running := details.get("application_instance")) and not running.done()
        ]


def _tune_process() -> None:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 65536 if sys.platform == "linux" else 10240  # macOS refuses more.
    unlimited = most_files == resource.RLIM_INFINITY
    resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if unlimited else most_files, most_files))
    # The collector need not walk what start-up made, nor run often: both show in the worst acks.
    gc.freeze()
    gc.set_threshold(3000, 5, 5)  # Any higher, and closed connections pile up for many minutes.
    sys.setswitchinterval(0.001)
