"""Filters for showing results: on leaderboards, in standings and at the end of a series."""

from functools import partial
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext, pgettext

from games.attempts.models import Mode
from games.engine.variants import VARIANTS
from games.locales import percent
from games.pages.fragments import render_cached
from games.players.made_up_names import STRENGTH_NAMES
from games.reports.people import Person
from games.reports.series import SeriesReport
from games.reports.standings import StandingRow, Standings

register = template.Library()

_CLEARS_WORTH_A_CHART = 8


@register.filter
def name_link(person: Person, slug: str = "") -> SafeString:
    """A player's name, linked to their profile in that game, and what tells namesakes apart."""
    if person.deleted:
        return format_html("{}", person.name)
    href = f"/players/{person.player}?variant={slug}" if slug else f"/players/{person.player}"
    link = format_html('<a href="{}"><bdi translate="no">{}</bdi></a>', href, person.name)
    if person.tag:
        link += format_html(' <span class="name-tag">{}</span>', person.tag)
    if person.demo:  # A phone has no room for it, and the name says so too.
        badge = ' <span class="wide-only"><span class="badge">{}</span></span>'
        link += format_html(badge, gettext("demo"))
    return link


@register.simple_tag
def standing_rows(
    slug: str, reader: int | None, rows: list[StandingRow] | StandingRow
) -> SafeString:
    """All readers who are not among these rows share one rendering of them."""
    shown = tuple(rows) if isinstance(rows, list) else (rows,)
    listed = reader if any(row.player == reader for row in shown) else None
    return render_cached("daily/standing.html", slug=slug, reader=listed, rows=shown)


@register.filter
def variant_name(slug: str) -> str:
    return gettext(VARIANTS[slug].name)


@register.filter
def mode_name(mode: Mode) -> str:
    return {
        Mode.RACE: pgettext("kind of game", "Race"),
        Mode.DAILY: gettext("Daily"),
        Mode.CHALLENGE: pgettext("kind of game", "Challenge"),
        Mode.SOLO: pgettext("kind of game", "Played alone"),
        # Translators: A game on cards that had been played before, by this player or by others.
        Mode.GHOST: pgettext("kind of game", "Played later"),
        Mode.PRACTICE: pgettext("kind of game", "Practice"),
    }[mode]


@register.filter
def head_start_label(tenths: int) -> str:
    return gettext("%(percent)s head start") % {"percent": percent(tenths / 10)}


@register.filter
def bot_label(strength: str) -> str:
    return str(STRENGTH_NAMES[strength])


@register.filter
def headline(series: SeriesReport) -> SafeString:
    """Who won, with the names escaped and kept from translation."""
    return SafeString(series.headline_with(partial(format_html, '<bdi translate="no">{}</bdi>')))


@register.filter
def bars(standings: Standings) -> list[dict[str, Any]]:
    """The chart of times, ready to draw. A family's few times read better in the table alone."""
    if standings.clears < _CLEARS_WORTH_A_CHART:
        return []
    tallest = max(bar.clears for bar in standings.times)
    own = standings.you.standing if standings.you else None
    ms = own.time_ms if own and own.cleared else -1
    return [
        {
            **vars(bar),
            "percent": round(100 * bar.clears / tallest, 1),
            "yours": bar.from_ms <= ms and (bar.until_ms is None or ms < bar.until_ms),
        }
        for bar in standings.times
    ]
