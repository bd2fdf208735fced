import logging

from solitaire_site.logs import QUIET_SECONDS, Calm


def logged(calm, at, level=logging.WARNING, line=1):
    record = logging.LogRecord("games", level, "writer.py", line, "Down: %s", ("a\n\tb",), None)
    record.created = 1_800_000_000 + at
    return calm.filter(record) and record.getMessage()


def test_a_warning_is_one_line_and_is_repeated_only_after_a_while():
    calm = Calm()
    said = [logged(calm, at) for at in (0, 1, QUIET_SECONDS - 1, QUIET_SECONDS)]
    assert said == ["Down: a b", False, False, "Down: a b"]


def test_other_warnings_and_every_error_still_get_through():
    calm = Calm()
    assert logged(calm, 0)
    assert logged(calm, 1, line=2)
    assert logged(calm, 2, logging.ERROR)
    assert logged(calm, 3, logging.ERROR)
