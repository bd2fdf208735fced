"""Filters for the leaderboards, the daily and profiles."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.engine.variants import VARIANTS
from games.leaderboards.people import Person

register = template.Library()


@register.filter
def name_link(person: Person) -> SafeString:
    """A player's name, linked to their profile, with what tells them from a namesake."""
    link = format_html('<a href="/players/{}"><bdi>{}</bdi></a>', person.player, person.name)
    if person.tag:
        link += format_html(' <span class="name-tag">{}</span>', person.tag)
    return link + SafeString(' <span class="badge wide-only">demo</span>') if person.demo else link


@register.filter
def percent(share: float) -> str:
    return f"{share:.0%}"


@register.filter
def variant_name(slug: str) -> str:
    return VARIANTS[slug].name
