"""Lists, joined sentences, shares, dates and times as the reader's language writes them."""

from collections.abc import Iterable
from datetime import date, datetime
from typing import Any, NamedTuple

from django.utils.formats import date_format, get_format, time_format
from django.utils.translation import get_language, gettext, pgettext

from games.engine.browser import browser_table
from games.engine.variant import Variant


class Plural(NamedTuple):
    """A sentence's two English forms, chosen by the value named `count`."""

    one: str
    many: str


def gap() -> str:
    """What parts two sentences, as in ui/joining.js. Chinese has nothing after its full stop."""
    return pgettext("end of a sentence", ". ")[1:]


def sentences(parts: Iterable[object]) -> str:
    return gap().join(map(str, parts))


def with_commas(names: Iterable[str]) -> str:
    # Translators: What stands between the first names of a list, with any space that it needs.
    return pgettext("list", ", ").join(names)


def listed(names: Iterable[object]) -> str:
    """`Ann, Bo and Cy`."""
    *others, last = [*map(str, names)] or [""]
    if not others:
        return last
    both = {"others": with_commas(others), "last": last}
    return pgettext("list", "%(others)s and %(last)s") % both


def ordinal(place: int) -> str:
    """In the sentences of ui/words.js. Django's own French has markup, which a chat would show."""
    if str(get_language()).startswith("en"):
        ending = 0 if place % 100 in (11, 12, 13) else place % 10
    else:
        ending = 1 if place == 1 else 0
    pattern = {
        1: pgettext("ordinal, as for 1", "%(place)sst"),
        2: pgettext("ordinal, as for 2", "%(place)snd"),
        3: pgettext("ordinal, as for 3", "%(place)srd"),
    }.get(ending, pgettext("ordinal, as for most", "%(place)sth"))
    return pattern % {"place": place}


def percent(share: float) -> str:
    # Translators: Keep both signs, which show as one.
    return pgettext("percentage", "%(number)s%%") % {"number": round(100 * share)}


def weekday_and_date(day: date) -> str:
    parts = {"weekday": date_format(day, "l"), "date": date_format(day, "MONTH_DAY_FORMAT")}
    # Translators: Such as "Monday, 4 January".
    return pgettext("date", "%(weekday)s, %(date)s") % parts


def time_of_day(moment: datetime, *, in_utc: bool) -> str:
    # Django's own English would be "7 p.m.", "noon" and "midnight".
    pattern = "g:i a" if str(get_language()).startswith("en") else "TIME_FORMAT"
    return time_format(moment, pattern) + (" UTC" if in_utc else "")


def clock(ms: int | None, precision: str = "") -> str:
    """Milliseconds as a stopwatch shows them: `4:07`, or `4:07.3` with "tenths"."""
    if ms is None:
        return "–"
    minutes, seconds = divmod(ms // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    whole = f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
    if precision == "tenths":
        return f"{whole}{get_format('DECIMAL_SEPARATOR')}{ms % 1000 // 100}"
    return whole


def translated_table(variant: Variant) -> dict[str, Any]:
    """The engine knows a game's name only in English."""
    return browser_table(variant) | {"name": gettext(variant.name)}
