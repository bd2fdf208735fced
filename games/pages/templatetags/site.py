"""Filters and tags that any page may use."""

import re
from collections.abc import Iterable
from datetime import datetime
from functools import cache
from urllib.parse import quote

from django import template
from django.conf import settings
from django.templatetags.static import static
from django.utils.html import conditional_escape, format_html, format_html_join, json_script
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext

from games import locales
from games.engine.variant import Variant
from games.pages.fragments import render_cached
from games.pages.name_lists import some_names
from games.zones import reader_zone

register = template.Library()
register.simple_tag(render_cached, name="include_cached")
register.filter("translated", gettext)
register.simple_tag(locales.gap)
register.filter(locales.sentences)
register.filter(locales.ordinal)
register.filter(locales.percent)
clock = register.filter(locales.clock)
register.filter(locales.weekday_and_date, expects_localtime=True)


@register.filter
def listed(names: Iterable[str]) -> SafeString:
    return SafeString(locales.listed(map(conditional_escape, names)))


@register.filter
def isolated(text: str) -> SafeString:
    """A user's text, which must not be translated or turn the sentence around it."""
    return format_html('<bdi translate="no">{}</bdi>', text)


@register.filter
def listed_names(names: list[str]) -> SafeString:
    return SafeString(some_names(names, isolated))


@register.filter(expects_localtime=True)
def time_of_day(moment: datetime) -> str:
    """`7:00 p.m.` by the reader's clock, or `7:00 p.m. UTC` if their zone is not known."""
    return locales.time_of_day(moment, in_utc=not reader_zone())


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    """A decorative symbol from img/icons.svg, written into the page to save a request."""
    symbol = f'<symbol id="{name}" viewBox="(.+?)">(.+)</symbol>'
    [(box, shapes)] = re.findall(symbol, _read("icons"))
    return format_html(
        '<svg class="icon" aria-hidden="true" viewBox="{}">{}</svg>', box, SafeString(shapes)
    )


@register.simple_tag
def languages() -> list[tuple[str, str]]:
    """Each in its own name. Django's `get_available_languages` would translate them."""
    return settings.LANGUAGES


@register.simple_tag
def logo_url() -> str:
    """It holds the picture itself, which saves a request."""
    return "data:image/svg+xml," + quote(_read("logo"), safe="/=:")


def _read(picture: str) -> str:
    return (settings.FRONTEND_DIR / f"static/img/{picture}.svg").read_text(encoding="utf-8")


@register.simple_tag
@cache
def styles(*names: str) -> SafeString:
    urls = ([static(f"css/{name}.css")] for name in names)
    return format_html_join("", '<link rel="stylesheet" href="{}">', urls)


@register.simple_tag
def scripts(*names: str) -> SafeString:
    """What every page runs and then these, after their sentences in the reader's language."""
    return _scripts(get_language(), names)


@cache
def _scripts(language: str, names: tuple[str, ...]) -> SafeString:
    catalogs = names or ["site"] if language in settings.TRANSLATIONS else []
    paths = [f"js/languages/{language}/{name}.js" for name in catalogs]
    paths += [f"js/pages/{name}.js" for name in ("site", *names)]
    urls = ([static(path)] for path in paths)
    return format_html_join("", '<script type="module" src="{}"></script>', urls)


@register.simple_tag
def rules_script(variant: Variant) -> SafeString:
    """The variant's table, which saves the page a request for it."""
    return _rules_script(get_language(), variant)


@cache
def _rules_script(_language: str, variant: Variant) -> SafeString:
    return json_script(locales.translated_table(variant), "variant-rules")


@register.simple_tag
def fan(cards: str) -> SafeString:
    """A decorative hand of cards, such as `"AS TH ?"`."""
    faces = tuple((card[0].replace("T", "10"), card[1:]) for card in cards.split())
    return render_cached("parts/fan.html", cards=faces)
