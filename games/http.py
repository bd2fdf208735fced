"""What the API, the pages and the middlewares share."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, JsonResponse

from games.errors import Refusal
from games.sentences import word

View = Callable[[HttpRequest], HttpResponse]


def refusal_json(refusal: Refusal) -> dict[str, str]:
    return {"code": refusal.code, "detail": word(refusal)}


def refusal_response(refusal: Refusal) -> HttpResponse:
    return JsonResponse(refusal_json(refusal), status=refusal.status, headers=refusal.headers)
