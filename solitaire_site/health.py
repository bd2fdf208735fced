"""The first two middlewares: the health check, and the count of every other request."""

import logging
import time

from django.db import Error as DatabaseError
from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from prometheus_client import Histogram

from games.errors import DatabaseDown
from games.http import View, refusal_response
from games.runtime.metrics import QUICK_SECONDS

logger = logging.getLogger(__name__)


_REQUEST_SECONDS = Histogram(
    "solitaire_request_seconds", "Time to answer a request", ["status"], buckets=QUICK_SECONDS
)


def healthz(view: View) -> View:
    """It goes first, as a health check comes by any host name and without TLS."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path != "/healthz":
            return view(request)
        try:
            with connection.cursor() as cursor:
                cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
        except DatabaseError as error:
            logger.warning("The health check cannot use the database: %s", error)
            return refusal_response(DatabaseDown())
        return JsonResponse({"ok": True})

    return middleware


def time_requests(view: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        began = time.monotonic()
        response = view(request)
        _REQUEST_SECONDS.labels(response.status_code).observe(time.monotonic() - began)
        return response

    return middleware
