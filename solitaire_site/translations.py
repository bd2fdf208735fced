"""Compiles each `.po` file for Django and for the browser, so that no host needs GNU gettext."""

import hashlib
import json
import re
from functools import cache
from pathlib import Path

import polib
from django.conf import settings
from django.utils.translation import to_locale

from solitaire_site.bundles import modules_of


def compile_if_changed() -> None:
    static = settings.FRONTEND_DIR / "static"
    sources = [*settings.TRANSLATIONS.values(), *sorted(static.glob("js/**/*.js"))]
    digest = hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()
    stamp = settings.COMPILED_TRANSLATIONS / ".compiled"
    if stamp.exists() and stamp.read_text() == digest:
        return
    pages = _modules_by_page(static)
    for language, file in settings.TRANSLATIONS.items():
        catalog = polib.pofile(file)
        catalog.save_as_mofile(str(_output(f"{to_locale(language)}/LC_MESSAGES/django.mo")))
        for page, modules in pages.items():
            script = _script(catalog, modules | pages["site.js"])
            _output(f"static/js/languages/{language}/{page}").write_text(script, encoding="utf-8")
    _output(stamp.name).write_text(digest)


def _modules_by_page(static: Path) -> dict[str, set[str]]:
    """Named as a `.po` file names the places where a sentence is used."""
    read = cache(lambda name: (static / name).read_text(encoding="utf-8"))
    return {
        page.name: {f"frontend/static/{name}" for name in modules_of(f"js/pages/{page.name}", read)}
        for page in static.glob("js/pages/*.js")
    }


def _script(catalog: polib.POFile, modules: set[str]) -> str:
    """For ui/language.js. The plural rule is code, as the page's policy forbids evaluating it."""
    sentences = {
        entry.msgid_with_context: entry.msgstr or list(entry.msgstr_plural.values())
        for entry in catalog.translated_entries()
        if modules.intersection(path for path, _ in entry.occurrences)
    }
    [rule] = re.findall(r"plural *=([n\d\s%<>=!&|?:()]+)", catalog.metadata["Plural-Forms"])
    return (
        f"globalThis.solitaireCatalog ??= {{ form: (n) => {rule}, sentences: {{}} }};\n"
        f"Object.assign(solitaireCatalog.sentences, {json.dumps(sentences, ensure_ascii=False)});\n"
    )


def _output(name: str) -> Path:
    path = settings.COMPILED_TRANSLATIONS / name
    path.parent.mkdir(parents=True, exist_ok=True)
    return path
