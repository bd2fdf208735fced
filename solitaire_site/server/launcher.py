"""Daphne, with the limits and the orderly stop that it lacks."""

import asyncio
import fcntl
import logging
import os
import resource
import socket
import sys
import time
from collections.abc import Callable
from typing import Any

import uvloop

# Daphne makes its event loop when it is imported.
asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())

from daphne.server import Server, twisted_loop  # noqa: E402
from twisted.internet import asyncioreactor, defer  # noqa: E402

from solitaire_site.server.garbage import Collector  # noqa: E402
from solitaire_site.server.requests import LimitedRequest  # noqa: E402
from solitaire_site.server.sockets import LARGEST_FRAME, LimitedSocket  # noqa: E402

logger = logging.getLogger(__name__)

_DRAIN_SECONDS = 5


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

        def accept_one() -> Any:
            # Twisted would take hundreds at once, and every move would wait for their handshakes.
            port.numberAccepts = 1
            return accept()

        port.doRead = accept_one
        LimitedSocket.serve_for(self.ws_factory)
        build_channel = self.http_factory.buildProtocol

        def build_limited_channel(address: Any) -> Any:
            channel = build_channel(address)
            channel.requestFactory = LimitedRequest
            return channel

        self.http_factory.buildProtocol = build_limited_channel
        self.http_factory.timeOut = 75  # Twisted would keep an idle connection for 12 hours.
        _tune_process(port.fileno())
        self._collector = Collector()
        twisted_loop.call_soon(self._on_listening, port.getHost().port)

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        if message["type"] == "websocket.send":
            protocol.send_text(message["text"])
        else:
            await super().handle_reply(protocol, message)

    def timeout_checker(self) -> None:
        super().timeout_checker()
        self._collector.collect_if_due(len(self.connections))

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
                if isinstance(protocol, LimitedSocket) and protocol not in told:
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


def _tune_process(any_file: int) -> None:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 65536 if sys.platform == "linux" else 10240  # macOS refuses more.
    unlimited = most_files == resource.RLIM_INFINITY
    allowed = wanted if unlimited else most_files
    resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, most_files))
    # Linux stalls a process each time that its table of files doubles, so do all of that now.
    os.close(fcntl.fcntl(any_file, fcntl.F_DUPFD, min(allowed, wanted) - 1))
    # Twisted would label a log, which Daphne discards, at every read.
    asyncioreactor.callWithLogger = lambda _, work, *arguments: work(*arguments)  # type: ignore[attr-defined]
    sys.setswitchinterval(0.001)
