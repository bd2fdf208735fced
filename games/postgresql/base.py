"""Django's PostgreSQL backend, checking a kept connection without a round trip."""

from select import POLLIN, poll

from django.db.backends.postgresql import base


class DatabaseWrapper(base.DatabaseWrapper):
    def is_usable(self) -> bool:
        if self.connection is None or self.connection.closed:
            return False
        # An idle connection hears nothing until the server ends it or its keepalives fail.
        news = poll()
        news.register(self.connection.fileno(), POLLIN)
        return not (self.errors_occurred or news.poll(0)) or super().is_usable()
