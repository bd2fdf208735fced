"""`make translations`: brings each `.po` file up to date with the sentences in the source."""

import calendar
import os
import re
import sys
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any

import django
import polib
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.plurals import get_plural
from django.conf import settings
from django.utils.translation import templatize, to_locale

from games.engine.variants import VARIANTS
from games.pages.lessons import lesson_for

CHECKOUT = Path(__file__).resolve().parent
_SOURCES = (
    "frontend/templates/**/*.html",
    "frontend/static/js/**/*.js",
    "games/**/*.py",
    "solitaire_site/**/*.py",
)
_MARKS: dict[str, Any] = DEFAULT_KEYWORDS | {
    "gettext_lazy": None,
    "gettext_noop": None,
    "ngettext_lazy": (1, 2),
    "pgettext_lazy": ((1, "c"), 2),
    "Plural": (1, 2),
}


def find_sentences() -> polib.POFile:
    entries: dict[str, polib.POEntry] = {}
    for path, said, notes, context in (*_in_games(), *_in_files(), *_in_dates()):
        one, many = (said, "") if isinstance(said, str) else said[:2]
        new = polib.POEntry(msgid=one, msgid_plural=many, msgctxt=context)
        entry = entries.setdefault(new.msgid_with_context, new)
        if entry.msgid_plural != many:
            raise ValueError(f"{path} gives another plural to: {one}")
        entry.occurrences = sorted({*entry.occurrences, (path, "")})
        entry.comment = entry.comment or " ".join(" ".join(notes).split())
        entry.flags = ["python-format"] if "%" in one + many else []
    found = polib.POFile()
    found.extend(entries.values())
    return found


def update(language: str, found: polib.POFile) -> None:
    """Makes the file if there is none. A sentence that has left the source leaves it too."""
    file = settings.FRONTEND_DIR / "translations" / f"{language}.po"
    old = polib.pofile(file if file.exists() else "")
    known = {entry.msgid_with_context: entry for entry in old}
    catalog = polib.POFile(wrapwidth=0)
    catalog.header = old.header
    catalog.metadata = old.metadata or {
        "Language": to_locale(language),
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": get_plural(to_locale(language)).plural_forms,
    }
    forms = int(re.findall(r"nplurals *= *(\d+)", catalog.metadata["Plural-Forms"])[0])
    for wanted in found:
        entry = known.get(wanted.msgid_with_context)
        if entry is None or entry.msgid_plural != wanted.msgid_plural:
            entry = polib.POEntry(
                msgid=wanted.msgid,
                msgid_plural=wanted.msgid_plural,
                msgctxt=wanted.msgctxt,
                msgstr_plural=dict.fromkeys(range(forms if wanted.msgid_plural else 0), ""),
            )
        entry.flags = ["fuzzy"] * entry.fuzzy + wanted.flags
        entry.occurrences, entry.comment = wanted.occurrences, wanted.comment
        catalog.append(entry)
    catalog.save(str(file))


def _in_files() -> Iterator[tuple[str, Any, list[str], str | None]]:
    for file in (file for pattern in _SOURCES for file in sorted(CHECKOUT.glob(pattern))):
        text = file.read_text(encoding="utf-8")
        if file.suffix == ".html":  # Into calls that read as Python, but for their indentation.
            text = re.sub(r"(?m)^[ \t]+", "", templatize(text))
        if file.suffix == ".js":  # Babel overlooks a call that is a quoted attribute of markup.
            text = re.sub(r'"(\$\{[np]?gettext\(.*?\)\})"', r"\1", text)
        calls = extract(
            "javascript" if file.suffix == ".js" else "python",
            BytesIO(text.encode()),
            _MARKS,
            ["Translators:"],
            {"parse_template_string": True, "jsx": False},
            strip_comment_tags=True,
        )
        for _line, said, notes, context in calls:
            yield file.relative_to(CHECKOUT).as_posix(), said, notes, context


def _in_games() -> Iterator[tuple[str, str, list[str], None]]:
    """The engine knows no Django, and a lesson is data, so neither marks its sentences."""
    for variant in VARIANTS.values():
        for said in (variant.name, variant.short_name, variant.summary):
            yield "games/engine/variants", said, [], None
        if lesson := lesson_for(variant):
            for said in (*(step.say for step in lesson.steps), lesson.closing):
                yield f"frontend/templates/rules/games/{variant.slug}.toml", said, [], None


def _in_dates() -> Iterator[tuple[str, str, list[str], None]]:
    """Django has these, but its Portuguese gives them capitals in the middle of a sentence."""
    for name in (*calendar.month_name[1:], *calendar.day_name, *calendar.day_abbr):
        yield "games/locales.py", name, ["As it is written inside a sentence."], None


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "solitaire_site.settings"
    django.setup()
    sentences = find_sentences()
    for code in {*settings.TRANSLATIONS, *sys.argv[1:]}:
        update(code, sentences)
