"""Parts of pages that are rendered once, and not for each visitor."""

from collections.abc import Hashable
from functools import lru_cache

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.timezone import get_current_timezone
from django.utils.translation import get_language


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
