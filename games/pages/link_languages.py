"""A link for a chat or a calendar names a language, as the app that fetches it may name none.

It words only the preview or the event. Whoever opens the link still reads their own language.
"""

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import get_language

LANGUAGE_PARAMETER = "words"


def in_my_language(path: str) -> str:
    if (language := get_language()) not in settings.TRANSLATIONS:
        return path
    return f"{path}{'&' if '?' in path else '?'}{LANGUAGE_PARAMETER}={language}"


def link_language(request: HttpRequest) -> str | None:
    named = request.GET.get(LANGUAGE_PARAMETER, "")
    return named if named in settings.TRANSLATIONS else get_language()
