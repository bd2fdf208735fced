"""Reading a page's query string."""

from typing import TypeVar

from django.http import HttpRequest
from pydantic import BaseModel, ValidationError

from games.errors import invalid

Query = TypeVar("Query", bound=BaseModel)


def read_query(request: HttpRequest, model: type[Query]) -> Query:
    """A blank value, as an empty form field sends, means the default."""
    try:
        return model.model_validate({name: text for name, text in request.GET.items() if text})
    except ValidationError as error:
        raise invalid(error.errors()) from error
