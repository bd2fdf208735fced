"""Filters and tags that any page may use."""

from datetime import datetime
from typing import Any

from django import template
from django.templatetags.static import static
from django.utils.dateformat import time_format
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from games.zones import reader_zone

register = template.Library()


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
def icon(name: str) -> SafeString:
    """A decorative symbol from img/icons.svg."""
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>',
        static("img/icons.svg"),
        name,
    )


@register.simple_tag
def styles(*names: str) -> SafeString:
    urls = ([static(f"css/{name}.css")] for name in names)
    return format_html_join("", '<link rel="stylesheet" href="{}">', urls)


@register.simple_tag
def scripts(*names: str) -> SafeString:
    urls = ([static(f"js/pages/{name}.js")] for name in names)
    return format_html_join("", '<script type="module" src="{}"></script>', urls)


@register.inclusion_tag("parts/fan.html")
def fan(cards: str) -> dict[str, Any]:
    """A decorative hand of cards, such as `"AS TH ?"`."""
    return {
        "cards": [{"rank": card[0].replace("T", "10"), "suit": card[1:]} for card in cards.split()]
    }
