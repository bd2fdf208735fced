"""What a player may be called."""

import unicodedata

import regex

from games.errors import Refusal
from games.players.made_up_names import BOT_NAMES
from games.typed_text import fold

MAX_NAME_LENGTH = 24
"""In characters as people count them: an emoji or an accented letter is one."""
MAX_NAME_CODE_POINTS = 200
_LONGEST_CHARACTER = 12  # The longest emoji has 10 code points; more is a tower of accents.

_BLANKS = regex.compile(r"[\s\u2800\u3164\uffa0\u115f\u1160\U0001d159\U00013441\U00013442]+")
# Joiners and tags stay: emoji, Persian and Indic scripts need them.
_UNPRINTABLE = regex.compile(r"(?![\u200c\u200d\U000e0020-\U000e007f])[\p{Cc}\p{Cf}\p{Cs}]")
# Here a joiner or the like changes nothing, and would only make two equal names differ.
_IDLE_MARKS = regex.compile(
    r"(?<=^|[ \p{Latin}\p{Greek}\p{Cyrillic}!-~])\p{Default_Ignorable_Code_Point}++(?!\u20e3)"
)
_VISIBLE = regex.compile(r"[\p{L}\p{N}\p{P}\p{S}]")


def clean_name(typed: str, longest: int = MAX_NAME_LENGTH) -> str:
    name = unicodedata.normalize("NFC", _UNPRINTABLE.sub("", _BLANKS.sub(" ", typed)))
    name = unicodedata.normalize("NFC", " ".join(_IDLE_MARKS.sub("", name).split()))
    if not _VISIBLE.search(name):
        raise Refusal("name_blank")
    characters = regex.findall(r"\X", name)
    if len(characters) > longest:
        raise Refusal("name_too_long", length=len(characters), most=longest)
    if len(name) > MAX_NAME_CODE_POINTS or max(map(len, characters)) > _LONGEST_CHARACTER:
        raise Refusal("name_too_complex")
    return name


def clean_person_name(typed: str) -> str:
    name = clean_name(typed)
    if letters_of(name) in _TAKEN_BY_BOTS:
        raise Refusal("name_of_a_bot")
    return name


def letters_of(name: str) -> str:
    """Other capitals, spaces or punctuation do not make it another name."""
    return "".join(filter(str.isalnum, fold(name))) or fold(name)


_TAKEN_BY_BOTS = {letters_of(name) for names in BOT_NAMES.values() for name in names}
