from collections.abc import Callable

from django.db import Error as DatabaseError
from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse

from games.errors import DatabaseDown

View = Callable[[HttpRequest], HttpResponse]


def healthz(view: View) -> View:
    """The first middleware, as a health check comes by any host name and without TLS."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path != "/healthz":
            return view(request)
        try:
            with connection.cursor() as cursor:
                cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
        except DatabaseError:
            return JsonResponse({"detail": str(DatabaseDown())}, status=503)
        return JsonResponse({"ok": True})

    return middleware
