"""Pages for what went wrong. Each says why, and offers a way on. Under /api/ they are JSON."""

import logging
import sys
from contextlib import suppress

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext_lazy

from games.db.outages import OUTAGES
from games.errors import DatabaseDown, Forbidden, NotFound, Refusal, ServerError, WrongMethod
from games.http import refusal_response
from games.sentences import word

logger = logging.getLogger(__name__)

_HEADINGS = {
    400: gettext_lazy("That did not work"),
    401: gettext_lazy("Sign in first"),
    403: gettext_lazy("That is not open to you"),
    404: gettext_lazy("We could not find that"),
    409: gettext_lazy("That cannot be done now"),
    410: gettext_lazy("That is over"),
    429: gettext_lazy("Please wait"),
    500: gettext_lazy("That did not work"),
    503: gettext_lazy("Please wait"),
}


class RefusalPages(MiddlewareMixin):
    """Answers whatever refusal a view raises, a lost database, and the API's wrong methods."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, OUTAGES):
            logger.warning("A request found the database down: %s", error)
            return database_down_page(request)
        return refusal_page(request, error) if isinstance(error, Refusal) else None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code != 405 or not _wants_json(request):
            return response
        allowed = response["Allow"]
        response = refusal_response(
            WrongMethod("wrong_method", allowed=allowed, method=request.method)
        )
        response["Allow"] = allowed
        return response


def refusal_page(
    request: HttpRequest,
    refusal: Refusal,
    heading: str = "",
    template: str = "error.html",
    **more: object,
) -> HttpResponse:
    if _wants_json(request):
        return refusal_response(refusal)
    status = refusal.status
    context = {"status": status, "heading": heading or _HEADINGS[status], "message": word(refusal)}

    def page() -> HttpResponse:
        html = render_to_string(template, context | more, request)
        return HttpResponse(html, status=status, headers=refusal.headers)

    if hasattr(request, "user"):
        with suppress(*OUTAGES):
            return page()
    request.user = AnonymousUser()  # Only the page's header needs to know who they are.
    return page()


def database_down_page(request: HttpRequest) -> HttpResponse:
    request.user = AnonymousUser()  # Looking the player up would fail again.
    return refusal_page(request, DatabaseDown())


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal_page(request, NotFound("no_such_page"))


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    # An unknown host name ends here before any session is read, so these pages ask for none.
    if not isinstance(exception, DisallowedHost):
        return _bare_page(request, Refusal("malformed_request"))
    command = command_to_allow(request)
    if _wants_json(request):
        return refusal_response(Refusal("unknown_host", command=command))
    message = "This site has not been given this address. If you run it, start it again with:"
    context = {"heading": "One step to go", "message": message, "command": command}
    return HttpResponse(render_to_string("unknown_host.html", context), status=400)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal_page(request, Forbidden("no_permission"))


def csrf_failure(request: HttpRequest) -> HttpResponse:
    return refusal_page(request, Forbidden("stale_form"), str(_HEADINGS[400]))


def server_error(request: HttpRequest) -> HttpResponse:
    if isinstance(sys.exception(), OUTAGES):  # In a middleware, such as when saving a session.
        return database_down_page(request)
    return _bare_page(request, ServerError("server_error"))


def _bare_page(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    """Rendered without the request, since finding its player needs a working database."""
    if _wants_json(request):
        return refusal_response(refusal)
    status = refusal.status
    context = {"status": status, "heading": _HEADINGS[status], "message": word(refusal)}
    return HttpResponse(render_to_string("error.html", context), status=status)


def _wants_json(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")


def command_to_allow(request: HttpRequest) -> str:
    """It will be pasted into a shell, so nothing but a well-formed host name gets into it."""
    host = request.headers.get("Host", "")
    domain, port = split_domain_port(host)
    if not domain or domain.startswith("["):
        domain, port = "cards.example.org", ""
    scheme = "https" if request.headers.get("X-Forwarded-Proto") == "https" else "http"
    words = ["solitaire-race serve --url", f"{scheme}://{domain}" + (f":{port}" if port else "")]
    if request.META["SERVER_NAME"] not in ("127.0.0.1", "::1"):
        words.append("--host 0.0.0.0")
    if request.META["SERVER_PORT"] != "8000":
        words.append(f"--port {request.META['SERVER_PORT']}")
    return " ".join(words)
