"""A made-up language that is 40% longer than English, and has no plain Latin letter in it."""

import re
import string

import polib

CODE = "el"
"""It passes for Greek, so that Django's and the browser's own words are not in Latin either."""

_KEPT = re.compile(r"(%\(\w+\)[sd]|%%|<[^<>]+>|&\w+;)")
_LETTERS = str.maketrans(
    string.ascii_letters, "åƀçđéƒĝĥíĵķĺɱñóþǫŕšţúṽŵẋýžÅƁÇĐÉƑĜĤÍĴĶĹṀÑÓÞǪŔŠŢÚṼŴẊÝŽ"
)


def pseudo(sentence):
    """Words grow, and not only sentences, as German's do."""

    def lengthen(word):
        return word[0] + word[0][: round(0.4 * (len(word[0]) + 1))].lower()

    pieces = _KEPT.split(sentence)
    pieces[::2] = (re.sub(r"[A-Za-z]+", lengthen, each).translate(_LETTERS) for each in pieces[::2])
    return "".join(pieces)


def write_catalog(sentences, file):
    catalog = polib.POFile()
    catalog.metadata = {
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": "nplurals=2; plural=(n != 1);",
    }
    # Django's Greek lacks the words of `timeuntil`.
    durations = [
        polib.POEntry(msgid=f"%(num)d {unit}", msgid_plural=f"%(num)d {unit}s")
        for unit in ("week", "day", "hour", "minute")
    ]
    for entry in (*sentences, *durations):
        if entry.msgid_plural:
            entry.msgstr_plural = {0: pseudo(entry.msgid), 1: pseudo(entry.msgid_plural)}
        else:
            entry.msgstr = pseudo(entry.msgid)
        catalog.append(entry)
    catalog.save(str(file))
