"""Django's WSGI handler on a few threads, as an ASGI application.

Its ASGI handler starts a thread and a database connection for every request. A few long-lived
threads are quicker, and a rush of requests then queues instead of starving the races.
"""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

from a2wsgi.wsgi import WSGIResponder


class _Responder(WSGIResponder):
    def send(self, message: Any) -> None:
        # The library would wait for the event loop to take each part. Daphne never pushes back.
        self.loop.call_soon_threadsafe(self.send_queue.put_nowait, message)

    async def sender(self, send: Any) -> None:
        # The library stops at a None of its own, which can overtake parts still on their way here.
        while True:
            if message := await self.send_queue.get():
                await send(message)
                if "body" in message and not message.get("more_body"):
                    return


class PageThreads:
    def __init__(self, handler: Any, threads: int) -> None:
        self._handler = handler
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix="pages")

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        await _Responder(self._handler, self._threads, send_queue_size=0)(scope, receive, send)
