"""A result as text for a chat, with nothing about the cards or the moves."""

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.attempts.models import State
from games.engine.variant import Variant
from games.locales import ordinal
from games.pages.templatetags.site import clock as stopwatch
from games.reports.standings import Standings

_SQUARES = 10


def share_text(title: str, variant: Variant, standings: Standings, streak: int = 0) -> str:
    you = standings.you
    if you is None or you.state == State.PLAYING:
        return ""
    filled = _SQUARES * you.best // variant.cards
    if you.state == State.CLEARED:
        result = [_("Solved in %(time)s") % {"time": stopwatch(you.time_ms)}]
    else:
        cards = {"home": you.best, "cards": variant.cards}
        result = [_("%(home)s of %(cards)s cards home") % cards]
    if you.standing and standings.count > 1:
        place = {"place": ordinal(you.standing.rank), "count": intcomma(standings.count)}
        # Translators: A place in a table, such as "2nd" of 5 players.
        result.append(_("%(place)s of %(count)s") % place)
    if you.unranked_because:
        result.append(_("Does not count"))
    lines = [
        f"Solitaire Race · {title} · {_(variant.name)}",
        "🟩" * filled + "⬜" * (_SQUARES - filled),
        " · ".join(result),
    ]
    if streak > 1:
        days = ngettext("%(count)s day in a row", "%(count)s days in a row", streak)
        lines.append("🔥 " + days % {"count": streak})
    return "\n".join(lines)
