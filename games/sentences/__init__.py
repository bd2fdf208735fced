"""The sentence for every code: those of refusals, and the solver's reasons.

To add a refusal, raise it with a new code and give that a whole sentence here. Programs and stored
reviews rely on the codes, so a sentence may change but its code may not.
"""

from django.utils.translation import get_language, gettext, ngettext

from games.errors import Invalid, Message, Refusal
from games.locales import Plural, with_commas
from games.sentences.coach import COACH
from games.sentences.refusals import REFUSALS

SENTENCES = REFUSALS | COACH


def word(said: Refusal | Message) -> str:
    """Only for what is leaving the server, as only there do we know who will read it."""
    if isinstance(said, Invalid) and (get_language() or "en").startswith("en"):
        return said.in_english
    sentence = SENTENCES[said.code]
    if isinstance(sentence, Plural):
        sentence = ngettext(*sentence, said.values["count"])
    else:
        sentence = gettext(sentence)
    inner = {name: word(value) for name, value in said.values.items() if isinstance(value, Message)}
    lists = {name: with_commas(each) for name, each in said.values.items() if type(each) is list}
    return sentence % (said.values | inner | lists)
