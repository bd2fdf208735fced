"""JSON that names the cause, for the errors that Ninja finds by itself.

Our own refusals pass through Ninja, and the `RefusalPages` middleware answers them.
"""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError

from games.errors import Forbidden, NotFound, Refusal, invalid
from games.http import refusal_response
from games.typed_text import quote


def explain_errors(api: NinjaAPI) -> None:
    api.add_exception_handler(ValidationError, _name_the_field)
    api.add_exception_handler(HttpError, _explain)


@csrf_exempt
def no_endpoint(request: HttpRequest) -> HttpResponse:
    raise NotFound("no_such_endpoint", path=quote(request.path))


def _name_the_field(request: HttpRequest, error: Any) -> HttpResponse:
    return refusal_response(invalid(error.errors))


def _explain(request: HttpRequest, error: Any) -> HttpResponse:
    """Ninja raises only these two `HttpError`s here."""
    csrf = error.status_code == 403
    return refusal_response(Forbidden("csrf_failed") if csrf else Refusal("unreadable_body"))
