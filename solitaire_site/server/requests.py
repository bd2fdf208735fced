"""One HTTP request, as Daphne reads it."""

from typing import Any

from daphne.http_protocol import WebRequest
from django.conf import settings


class LimitedRequest(WebRequest):  # type: ignore[misc]
    """Refuses a large body as it starts to arrive; Daphne would first spool all of it to disk."""

    _received = 0

    def __init__(self, *args: Any, **options: Any) -> None:
        # Django reads forms. Twisted would do it too, on the event loop.
        super().__init__(*args, **options | {"parsePOSTFormSubmission": False})

    def gotLength(self, length: int | None) -> None:
        super().gotLength(0)
        self._refuse_above_limit(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        if not self._refuse_above_limit(self._received):
            super().handleContentChunk(data)

    def process(self) -> Any:
        if self._received > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return None
        if self._received:  # A body sent in chunks states no length, and Django would read none.
            self.requestHeaders.setRawHeaders(b"content-length", [b"%d" % self._received])
        return super().process()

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
