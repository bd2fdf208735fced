"""JSON that names the cause, for the errors that Ninja finds by itself.

Our own refusals pass through Ninja, and the `RefusalPages` middleware answers them.
"""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError

from games.errors import NotFound, Refusal, explain_invalid
from games.http import refusal_response
from games.typed_text import quote

# The only `HttpError`s that Ninja raises here.
_CAUSES = {
    400: "The body is not readable: send one JSON object.",
    403: "CSRF check failed. Send the csrftoken cookie's value in the X-CSRFToken header, from "
    "this site's own origin. GET /api/v1/me sets that cookie, and signing in changes it.",
}


def explain_errors(api: NinjaAPI) -> None:
    api.add_exception_handler(ValidationError, _name_the_field)
    api.add_exception_handler(HttpError, _explain)


@csrf_exempt
def no_endpoint(request: HttpRequest) -> HttpResponse:
    raise NotFound(f"There is no endpoint {quote(request.path)}. /api/v1/docs lists them all.")


def _name_the_field(request: HttpRequest, error: Any) -> HttpResponse:
    return refusal_response(Refusal(explain_invalid(error.errors)))


def _explain(request: HttpRequest, error: Any) -> HttpResponse:
    detail = _CAUSES.get(error.status_code, str(error))
    return JsonResponse({"detail": detail}, status=error.status_code)
