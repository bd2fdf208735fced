"""Django's database sessions. Every request and socket loads one, so that query is prepared."""

from datetime import datetime

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from games.prepared import Prepared


@Prepared
def _live_session(key: str, now: datetime) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key, expire_date__gt=now).only("session_data")


class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        session = _live_session.first(self.session_key or "", timezone.now())
        if session is None:
            self._session_key = None
        return session
