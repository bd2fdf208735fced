"""A bad network between a browser and a site: a TCP relay on loopback that delays or stalls."""

import asyncio
import threading
from contextlib import suppress


class BadLink:
    def __init__(self, site, round_trip=0.0):
        self.round_trip = round_trip
        self._port = site.port
        self._loop = asyncio.new_event_loop()
        self._passing = {"up": asyncio.Event(), "down": asyncio.Event()}
        self._writers = []
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)

    def __enter__(self):
        self._thread.start()
        self._server = self._run(asyncio.start_server(self._relay, "127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        self.mend()
        return self

    def __exit__(self, *_):
        self._run(self._close())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def stall(self, *directions):
        """Nothing passes `up` or `down`, and nobody is told: a tunnel."""
        for direction in directions:
            self._loop.call_soon_threadsafe(self._passing[direction].clear)
        self._run(asyncio.sleep(0))

    def mend(self):
        """Whatever was stalled is lost, with its connection. New connections work."""
        self._run(self._drop_all())

    async def _drop_all(self):
        for writer in self._writers:
            writer.transport.abort()
        self._writers.clear()
        for passing in self._passing.values():
            passing.set()

    async def _close(self):
        self._server.close()
        await self._drop_all()
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    async def _relay(self, from_browser, to_browser):
        from_site, to_site = await asyncio.open_connection("127.0.0.1", self._port)
        self._writers += [to_browser, to_site]
        await asyncio.gather(
            self._carry(from_browser, to_site, "up"), self._carry(from_site, to_browser, "down")
        )

    async def _carry(self, reader, writer, direction):
        def deliver(data):
            if not writer.is_closing():
                writer.write(data)

        with suppress(ConnectionError):
            while data := await reader.read(2**16):
                await self._passing[direction].wait()
                self._loop.call_later(self.round_trip / 2, deliver, data)
        await asyncio.sleep(self.round_trip / 2 + 0.001)
        writer.close()
