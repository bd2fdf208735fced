"""Every code in the source has one sentence, which takes exactly the values that come with it."""

import ast
import re
from collections import Counter
from pathlib import Path

import pytest

from games import sentences
from games.errors import Message, TooMany
from games.locales import Plural
from games.sentences import SENTENCES, word
from games.throttles import Throttle

ROOT = Path(sentences.__file__).parents[2]
NODES = [
    (str(path.relative_to(ROOT)), node)
    for package in ("games", "solitaire_site")
    for path in (ROOT / package).rglob("*.py")
    for node in ast.walk(ast.parse(path.read_text()))
]


def kinds_of(name):
    """That class's name, and those of all its subclasses."""
    classes = [node for _, node in NODES if isinstance(node, ast.ClassDef)]
    children = [each.name for each in classes if name in map(ast.unparse, each.bases)]
    return {name}.union(*map(kinds_of, children))


def calls_to(names):
    calls = [(path, node) for path, node in NODES if isinstance(node, ast.Call) and node.args]
    return [(path, call) for path, call in calls if ast.unparse(call.func) in names]


def is_text(node):
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def codes_in(node):
    if isinstance(node, ast.IfExp):
        return [ast.literal_eval(node.body), ast.literal_eval(node.orelse)]
    return [node.value] if is_text(node) else []


CODED = calls_to(kinds_of("Refusal") | {"Message"})
USES = [
    (code, {keyword.arg for keyword in call.keywords} - {"retry_after"})
    for _, call in CODED + calls_to({"super().__init__"})
    for code in codes_in(call.args[0])
]
DECLARED = [
    Throttle(*map(ast.literal_eval, call.args))
    for _, call in calls_to({"Throttle"})
    if is_text(call.args[0])
]
THROTTLES = DECLARED + [each.by_address for each in DECLARED if each.address_rate]


def forms_of(code):
    sentence = SENTENCES[code]
    return sentence if isinstance(sentence, Plural) else [sentence]


def test_a_code_is_written_out_where_it_is_raised():
    """Or the tests below would not see it. These three only pass one on."""
    passed_on = {path for path, call in CODED if not codes_in(call.args[0])}
    assert passed_on == {
        "games/engine/records.py",
        "games/reviews/wording.py",
        "games/throttles.py",
    }


def test_every_code_has_a_sentence_and_every_sentence_is_used():
    assert {code for code, _ in USES} | {each.code for each in THROTTLES} == SENTENCES.keys()


def test_a_sentence_takes_the_values_that_come_with_its_code():
    for code, values in USES:
        for form in forms_of(code):
            assert set(re.findall(r"%\((\w+)\)s", form)) == values, code


def test_no_code_has_two_meanings_and_no_sentence_two_codes():
    files = ("games/sentences/refusals.py", "games/sentences/coach.py")
    tables = [node for path, node in NODES if path in files and isinstance(node, ast.Dict)]
    codes = [key.value for table in tables for key in table.keys]
    assert set(codes) == SENTENCES.keys()
    for each in (codes, SENTENCES.values(), [throttle.code for throttle in THROTTLES]):
        assert [said for said, times in Counter(each).items() if times > 1] == []


@pytest.mark.parametrize("throttle", THROTTLES, ids=lambda throttle: throttle.code)
def test_a_throttle_states_its_own_rate(throttle, settings):
    settings.RATE_LIMITS, settings.REDIS_URL = True, ""
    throttle.spend("ann", cost=10**6)
    with pytest.raises(TooMany) as refused:
        throttle.spend("ann")
    assert refused.value.code == throttle.code
    assert f"the limit is {throttle.rate}. Try again in " in word(refused.value)


def test_a_count_picks_its_form():
    said = [word(Message("wait_seconds", count=count)) for count in (1, 2)]
    assert said == ["Try again in 1 second.", "Try again in 2 seconds."]


def test_a_value_is_never_read_as_a_placeholder():
    said = word(Message("no_such_room", room="%(room)s"))
    assert said == "There is no room with the code %(room)s."
