"""Parts of pages, and whole pages, that are rendered once and not for each visitor."""

from collections.abc import Hashable
from functools import lru_cache
from hashlib import sha256
from typing import Any

from django.conf import settings
from django.contrib.messages import get_messages
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.utils.cache import patch_vary_headers
from django.utils.safestring import SafeString
from django.utils.text import compress_string
from django.utils.timezone import get_current_timezone
from django.utils.translation import get_language

from games import clock
from games.pages.context import holds_demo_data
from games.players.sessions import visitor

_NOW = b' data-now=""'


def render_cached(template_name: str, **values: Hashable) -> SafeString:
    """The template sees these values and no request, so its text suits anyone who gives the same.

    Give only values that cannot change, such as strings and variants, and never a model instance.
    """
    if settings.DEBUG:  # The template may have been edited.
        return render_to_string(template_name, values)
    return _render(template_name, (get_language(), get_current_timezone()), **values)


@lru_cache(maxsize=512, typed=True)
def _render(template_name: str, _reader: Hashable, **values: Hashable) -> SafeString:
    return render_to_string(template_name, values)


def render_shared(
    request: HttpRequest, template_name: str, context: dict[str, Any], facts: str = ""
) -> HttpResponse:
    """Like `render`, but signed-out readers of one address share the page while `facts` holds.

    `facts` must state all that the context took from the database or the clock. The template must
    show no CSRF token. An empty `data-now` attribute in it gets the time of each request.
    """
    get_token(request)  # Sets the cookie.

    def render() -> bytes:
        return render_to_string(template_name, context, request).encode()

    shared = not (settings.DEBUG or visitor(request) or get_messages(request))
    page = cache.get_or_set(_key(request, facts), render) or b"" if shared else render()
    if _NOW in page:
        return HttpResponse(page.replace(_NOW, b' data-now="%d"' % clock.epoch_ms(clock.now())))
    if not (shared and "gzip" in request.headers.get("Accept-Encoding", "")):
        return HttpResponse(page)
    response = HttpResponse(_compressed(page), headers={"Content-Encoding": "gzip"})
    patch_vary_headers(response, ["Accept-Encoding"])
    return response


def _key(request: HttpRequest, facts: str) -> str:
    """With all that base.html reads."""
    reader = get_language(), request.COOKIES.get("zone"), request.COOKIES.get("theme")
    parts = request.build_absolute_uri(), reader, holds_demo_data(), facts
    return sha256(ascii(parts).encode()).hexdigest()


_compressed = lru_cache(maxsize=32)(compress_string)
"""Compressing the home page is a quarter of what it costs once it is shared."""
