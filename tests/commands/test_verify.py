import io
import json
import subprocess
import sys

import pytest
from django.core.management import call_command

from games.engine.records import MAX_RECORD_BYTES

OPENING = {"variant": "box-kite", "seed": "friday"}


@pytest.fixture
def saved(tmp_path):
    def save(name, text):
        (tmp_path / name).write_text(text)
        return str(tmp_path / name)

    return save


@pytest.fixture
def verify(capsys):
    def run(*files):
        status = 0
        try:
            call_command("verify", *files)
        except SystemExit as ending:
            status = ending.code
        return status, [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return run


def test_valid_records_print_exactly_their_results(verify, saved, capsys):
    call_command("deal", "klondike", "--winnable")
    won = saved("won.json", capsys.readouterr().out)
    assert verify(won, saved("opening.json", json.dumps(OPENING))) == (
        0,
        [
            {"valid": True, "cleared": True, "banked": 52},
            {"valid": True, "cleared": False, "banked": 8},
        ],
    )


def test_a_bad_move_names_its_file_place_and_cause_and_later_files_are_checked(verify, saved):
    bad = saved("bad.json", json.dumps(OPENING | {"moves": ["restart", "undo"]}))
    status, (first, second) = verify(bad, saved("good.json", json.dumps(OPENING)))
    assert status == 1
    assert first == {"valid": False, "file": bad, "at": 2, "reason": "There is no move to undo."}
    assert second["valid"]


@pytest.mark.parametrize(
    ("name", "cause"), [("missing", "No such file"), (".", "directory"), ("empty", "Not JSON")]
)
def test_a_file_that_cannot_be_read_is_invalid(verify, saved, tmp_path, name, cause):
    saved("empty", "")
    status, (verdict,) = verify(str(tmp_path / name))
    assert cause in verdict.pop("reason")
    assert (status, verdict) == (1, {"valid": False, "file": str(tmp_path / name)})


def test_a_dash_reads_standard_input(verify, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(json.dumps(OPENING).encode())))
    assert verify("-") == (0, [{"valid": True, "cleared": False, "banked": 8}])


def test_reading_stops_at_the_size_limit(verify, monkeypatch):
    stream = io.BytesIO(b" " * 3 * MAX_RECORD_BYTES)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(stream))
    assert "at most" in verify("-")[1][0]["reason"]
    assert stream.tell() == MAX_RECORD_BYTES + 1


def test_a_reader_that_has_gone_ends_the_command_quietly(pytestconfig):
    command = [sys.executable, pytestconfig.rootpath / "manage.py", "verify", "-"]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, **pipes) as process:
        process.stdout.close()
        process.stdin.close()
        assert (process.stderr.read(), process.wait()) == (b"", 1)
