"""What makes the API's reference page usable: a choice of variants, and examples that work."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe
from ninja import NinjaAPI
from ninja.openapi.docs import Swagger

from games.engine.variants import VARIANTS

_NAMES_FOR_A_VARIANT = ("variant", "slug")
_EXAMPLES = {
    "name": "Ann",
    "language": "en-gb",
    "n": 0,
    "hours": 24,
    "weekday": 4,
    "at": "19:30",
    "zone": "Europe/London",
    "player": 1,
    "number": 1,
    "night": "2030-01-04T19:30:00Z",
}


class ReferencePage(Swagger):
    template = "api/docs.html"


@require_safe
def protocol(request: HttpRequest) -> HttpResponse:
    """This release's own copy, since a site may have no way to the repository."""
    page = settings.FRONTEND_DIR.parent / "docs" / "protocol.md"
    return HttpResponse(page.read_bytes(), content_type="text/plain; charset=utf-8")


class APIWithExamples(NinjaAPI):
    def get_openapi_schema(self, **options: Any) -> Any:
        schema = super().get_openapi_schema(**options)
        for methods in schema["paths"].values():
            for operation in methods.values():
                for parameter in operation["parameters"]:
                    _list_variants(parameter["name"], parameter["schema"])
                if body := operation.get("requestBody"):
                    content = body["content"]["application/json"]
                    content["example"] = _example(_model_of(content["schema"], schema))
        return schema


def _model_of(body: dict[str, Any], schema: dict[str, Any]) -> Any:
    """The reference is wrapped in a list of choices if the body may be left out."""
    [reference, *_] = body.get("anyOf") or body.get("allOf") or [body]
    return schema["components"]["schemas"][reference["$ref"].rpartition("/")[2]]


def _example(model: dict[str, Any]) -> dict[str, Any]:
    """Most fields that have a default are left out: a made-up value is seldom a valid one."""
    for name, field in model["properties"].items():
        _list_variants(name, field)
    examples = {"variant": next(iter(VARIANTS)), **_EXAMPLES}
    return {name: value for name, value in examples.items() if name in model["properties"]}


def _list_variants(name: str, field: dict[str, Any]) -> None:
    if name in _NAMES_FOR_A_VARIANT:
        field["enum"] = list(VARIANTS)
