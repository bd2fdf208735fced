"""Ninja, changed where it would answer an error with anything but JSON that names the cause.

Our own refusals pass through it, and are answered by the `RefusalPages` middleware.
"""

from functools import wraps
from typing import Any

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import URLPattern, re_path
from django.views.decorators.csrf import csrf_exempt
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from ninja.openapi.docs import Swagger

from games.api.examples import with_examples
from games.errors import explain_invalid
from games.http import View
from games.typed_text import quote

# The only errors that Ninja raises by itself here.
_CAUSES = {
    400: "The body is not readable: send one JSON object, of at most 64 KB.",
    403: "CSRF check failed. Send the csrftoken cookie's value in the X-CSRFToken header, from "
    "this site's own origin. GET /api/v1/me sets that cookie, and signing in changes it.",
}


class Docs(Swagger):
    template = "api/docs.html"


class JsonAPI(NinjaAPI):
    def __init__(self, **options: Any) -> None:
        super().__init__(docs=Docs(), **options)
        self.add_exception_handler(ValidationError, _name_the_field)
        self.add_exception_handler(HttpError, _explain)
        self.add_exception_handler(RequestDataTooBig, lambda *_: _error(413, _CAUSES[400]))

    def get_openapi_schema(self, **options: Any) -> Any:
        return with_examples(super().get_openapi_schema(**options))

    @property
    def urls(self) -> tuple[list[Any], str, str]:
        patterns, app, namespace = super().urls
        for pattern in patterns:
            if isinstance(pattern, URLPattern):
                pattern.callback = _naming_allowed_methods(pattern.callback)
        # Ninja's view of the root only raises a 404, which would be answered in HTML.
        return [re_path("^$", _unknown), *patterns, re_path("", _unknown)], app, namespace


def _name_the_field(request: HttpRequest, error: Any) -> HttpResponse:
    return _error(400, explain_invalid(error.errors))


def _explain(request: HttpRequest, error: Any) -> HttpResponse:
    return _error(error.status_code, _CAUSES.get(error.status_code, str(error)))


def _naming_allowed_methods(view: View) -> View:
    @wraps(view)
    def answer(request: HttpRequest, **arguments: Any) -> HttpResponse:
        response = view(request, **arguments)
        if response.status_code != 405:
            return response
        allowed = response["Allow"]
        return _error(405, f"This address takes {allowed}, not {request.method}.", Allow=allowed)

    return answer


@csrf_exempt
def _unknown(request: HttpRequest) -> HttpResponse:
    return _error(404, f"There is no endpoint {quote(request.path)}. /api/v1/docs lists them all.")


def _error(status: int, detail: str, **headers: str) -> HttpResponse:
    return JsonResponse({"detail": detail}, status=status, headers=headers)
