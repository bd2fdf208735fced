"""No template has words outside a translation tag, even in a state that no other test shows."""

import re
from html.parser import HTMLParser

from django.conf import settings

TEMPLATES = settings.FRONTEND_DIR / "templates"
IN_ENGLISH = {"admin", "api", "unknown_host.html"}
"""They are for operators and programmers."""
READ_OUT = {"alt", "aria-description", "aria-label", "placeholder", "title"}
THE_SAME_EVERYWHERE = re.compile(r"Solitaire Race|JSON|CSV|<(code|pre)\b.*?</\1>", re.DOTALL)
NO_TEXT = re.compile(r"\{% block (action|body_class|stage) %\}.*?\{% endblock %\}")
DJANGO = re.compile(
    r"\{% (blocktranslate|comment)\b.*?\{% end\1 %\}|\{%.*?%\}|\{\{.*?\}\}|\{#.*?#\}", re.DOTALL
)


class Words(HTMLParser):
    def __init__(self, template):
        super().__init__()
        self.found = []
        self.feed(THE_SAME_EVERYWHERE.sub("", DJANGO.sub(" ", NO_TEXT.sub("", template))))

    def handle_data(self, data):
        self.found += re.findall(r"[A-Za-z]{2,}", data)

    def handle_starttag(self, tag, attrs):
        for name, value in attrs:
            if name in READ_OUT or (name.startswith("data-") and (value or "").endswith(".")):
                self.handle_data(value)


def test_every_word_of_every_template_is_marked():
    files = [file for file in TEMPLATES.rglob("*.html") if IN_ENGLISH.isdisjoint(file.parts[-2:])]
    found = {str(file.relative_to(TEMPLATES)): Words(file.read_text()).found for file in files}
    assert {name: words for name, words in found.items() if words} == {}


def test_an_unmarked_word_is_found():
    template = '<a title="Go {{ far }}" href="/x">{% translate "Home" %} now</a>'
    assert Words(template).found == ["Go", "now"]
