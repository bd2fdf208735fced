"""Every language has every sentence of the source, with the same placeholders and markup."""

import gettext
import re

import polib
import pytest
from django.conf import settings

from update_translations import find_sentences

PLACEHOLDER = re.compile(r"%\(\w+\)s|%%")
TAG = re.compile(r"</?\w[^<>]*>")
PROMISED = {"de", "es", "fr", "pt-br", "zh-hans"}


@pytest.fixture(scope="module")
def source():
    return {entry.msgid_with_context: entry for entry in find_sentences()}


@pytest.fixture(scope="module", params=sorted(PROMISED | settings.TRANSLATIONS.keys()))
def catalog(request):
    return polib.pofile(settings.TRANSLATIONS[request.param])


def faults_of(entry, forms):
    said = list(entry.msgstr_plural.values()) if entry.msgid_plural else [entry.msgstr]
    english = entry.msgid_plural or entry.msgid
    if entry.fuzzy or len(said) != (forms if entry.msgid_plural else 1) or not all(said):
        yield "not translated"
        return
    # A language may write "one card" for "1 card", but its last form must give the number.
    for text, optional in zip(said, [{"%(count)s"}] * (len(said) - 1) + [set()], strict=True):
        differing = set(PLACEHOLDER.findall(text)) ^ set(PLACEHOLDER.findall(english))
        if differing - optional or "%" in PLACEHOLDER.sub("", text):
            yield "placeholders differ"
        # Templates trust a translation, and may put it inside an attribute.
        signs = [set(TAG.sub("", each)) & set('<>&"') for each in (text, english)]
        if sorted(TAG.findall(text)) != sorted(TAG.findall(english)) or signs[0] - signs[1]:
            yield "markup differs"


def test_no_sentence_is_missing_or_stale(source, catalog):
    def outline(entries):
        return {(e.msgid_with_context, e.msgid_plural, *sorted(e.occurrences)) for e in entries}

    assert outline(catalog) == outline(source.values()), "Run `make translations`."


def test_each_translation_fits_its_sentence(catalog):
    rule = dict(re.findall(r"(\w+)=([^;]+)", catalog.metadata["Plural-Forms"]))
    forms = int(rule["nplurals"])
    assert set(map(gettext.c2py(rule["plural"]), range(200))) <= set(range(forms))
    assert [(entry.msgid, fault) for entry in catalog for fault in faults_of(entry, forms)] == []


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", "not translated"),
        ("<b>Gana</b>.", "placeholders differ"),
        ("%(nombre)s <b>gana</b>.", "placeholders differ"),
        ("%(name)s <b>gana</b> el 5%.", "placeholders differ"),
        ("%(name)s gana.", "markup differs"),
        ('"%(name)s" <b>gana</b>.', "markup differs"),
    ],
)
def test_a_bad_translation_is_found(text, fault):
    entry = polib.POEntry(msgid="%(name)s <b>wins</b>.", msgstr=text)
    assert list(faults_of(entry, 2)) == [fault]


def test_the_source_names_each_placeholder(source):
    assert [key for key, entry in source.items() if "%" in PLACEHOLDER.sub("", entry.msgid)] == []
