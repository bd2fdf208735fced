"""Filters and tags that any page may use."""

import re
from datetime import datetime
from functools import cache
from urllib.parse import quote

from django import template
from django.conf import settings
from django.templatetags.static import static
from django.utils.dateformat import time_format
from django.utils.html import format_html, format_html_join, json_script
from django.utils.safestring import SafeString

from games.engine.browser import browser_table
from games.engine.variant import Variant
from games.pages.fragments import render_cached
from games.zones import reader_zone

register = template.Library()
register.simple_tag(render_cached, name="include_cached")


@register.filter
def clock(ms: int | None, precision: str = "") -> str:
    """Milliseconds as a stopwatch shows them: `4:07`, or `4:07.3` with `clock:"tenths"`."""
    if ms is None:
        return "–"
    minutes, seconds = divmod(ms // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    whole = f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
    return f"{whole}.{ms % 1000 // 100}" if precision == "tenths" else whole


@register.filter(expects_localtime=True)
def time_of_day(moment: datetime) -> str:
    """`7:00 p.m.` by the reader's clock, or `7:00 p.m. UTC` if their zone is not known."""
    return time_format(moment, "g:i a") + ("" if reader_zone() else " UTC")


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
@cache
def scripts(*names: str) -> SafeString:
    urls = ([static(f"js/pages/{name}.js")] for name in names)
    return format_html_join("", '<script type="module" src="{}"></script>', urls)


@register.simple_tag
@cache
def rules_script(variant: Variant) -> SafeString:
    """The variant's table, which saves the page a request for it."""
    return json_script(browser_table(variant), "variant-rules")


@register.simple_tag
def fan(cards: str) -> SafeString:
    """A decorative hand of cards, such as `"AS TH ?"`."""
    faces = tuple((card[0].replace("T", "10"), card[1:]) for card in cards.split())
    return render_cached("parts/fan.html", cards=faces)
