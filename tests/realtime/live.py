"""The hub and its sockets inside the test's own event loop, where an interleaving can be forced."""

import asyncio
import json
from contextlib import asynccontextmanager
from threading import Barrier

from django.db import connection
from django.test import Client

from games.realtime.database import THREADS, in_database
from games.realtime.hub import Hub
from games.realtime.routing import socket_routes


def cookie_of(player):
    device = Client()
    device.force_login(player)
    return f"sessionid={device.session.session_key}"


class Tab:
    def __init__(self, hub, path, cookie):
        self._sent, self._events = asyncio.Queue(), asyncio.Queue()
        self.reading = asyncio.Event()
        self.reading.set()
        self.heard = []
        headers = [(b"host", b"localhost"), (b"cookie", cookie.encode())]
        scope = {"type": "websocket", "path": path, "headers": headers, "client": ("192.0.2.1", 1)}
        self._sent.put_nowait({"type": "websocket.connect"})
        self.task = asyncio.create_task(socket_routes(hub)(scope, self._sent.get, self._deliver))

    async def _deliver(self, event):
        await self.reading.wait()
        if "text" in event:
            self._events.put_nowait(json.loads(event["text"]))
        elif "code" in event:
            self._events.put_nowait({"type": "closed", "code": event["code"]})
            self.hang_up()

    def hang_up(self):
        self._sent.put_nowait({"type": "websocket.disconnect"})

    def send(self, type, **fields):
        text = json.dumps({"type": type, **fields})
        self._sent.put_nowait({"type": "websocket.receive", "text": text})

    async def until(self, type):
        async with asyncio.timeout(30):
            while True:
                self.heard.append(frame := await self._events.get())
                if frame["type"] == type:
                    return frame


@asynccontextmanager
async def running_hub():
    hub = Hub()
    hub.start()
    try:
        yield hub
    finally:
        await hub.stop()
        every = Barrier(THREADS)  # So that each thread closes its own connection.
        await asyncio.gather(*(in_database(_disconnect, every) for _ in range(THREADS)))


def _disconnect(barrier):
    barrier.wait(30)
    connection.close()


def live(scenario):
    """Run `async def scenario(hub)`."""

    async def run():
        async with running_hub() as hub:
            await scenario(hub)

    asyncio.run(run())
