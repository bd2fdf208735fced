"""A list of names that stays short in a large club."""

from collections.abc import Callable

from django.utils.translation import ngettext

from games.locales import listed

_MOST_NAMES = 10


def some_names(names: list[str], set_apart: Callable[[str], str]) -> str:
    shown = [set_apart(name) for name in names[:_MOST_NAMES]]
    if more := len(names) - len(shown):
        # Translators: The end of a list of names, as in "Ann, Bo and 3 others".
        shown.append(ngettext("%(count)s other", "%(count)s others", more) % {"count": more})
    return listed(shown)
