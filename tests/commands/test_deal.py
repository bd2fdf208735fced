import json
import os
import pty
import subprocess
import sys
import termios

import pytest
from django.core.management import CommandError, call_command

from games.engine.records import read_record
from games.engine.shuffle import deal_cards
from games.engine.variants import VARIANTS


def test_a_seed_prints_its_deal_on_one_line_with_no_moves(capsys):
    call_command("deal", "Box Kite", "--seed", "friday")
    (line,) = capsys.readouterr().out.splitlines()
    record = json.loads(line)
    assert (record["variant"], record["seed"], record["moves"]) == ("box-kite", "friday", [])
    del record["seed"]
    opening = read_record(json.dumps(record).encode()).opening
    assert opening == deal_cards(VARIANTS["box-kite"], "friday")


def test_winnable_deals_differ_and_come_with_lines_that_clear_them(capsys):
    call_command("deal", "klondike", "--winnable", "--count", "3")
    printed = capsys.readouterr()
    lines = set(printed.out.splitlines())
    assert len(lines) == 3
    assert all(read_record(line.encode()).replay().cleared for line in lines)
    assert printed.err == ""


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["spider", "--winnable"], "The variants are box-kite"),
        (["klondike"], "--seed --winnable is required"),
        (["klondike", "--seed", "a", "--winnable"], "not allowed with"),
        (["klondike", "--seed", ""], "1 to 64 characters"),
        (["klondike", "--seed", "a", "--count", "2"], "goes with --winnable"),
        (["klondike", "--winnable", "--count", "0"], "1 or more"),
    ],
)
def test_bad_arguments_name_their_cause(arguments, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("deal", *arguments)


def test_a_terminal_gets_a_progress_bar_and_no_site_is_needed(pytestconfig, tmp_path):
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    run = subprocess.run(
        [sys.executable, pytestconfig.rootpath / "manage.py", "deal", "klondike", "--winnable"],
        stdout=subprocess.PIPE,
        stderr=terminal,
        env=os.environ | {"SOLITAIRE_DATA_DIR": str(tmp_path / "data")},
        check=True,
    )
    os.close(terminal)
    assert b"0/1" in os.read(screen, 4096)
    os.close(screen)
    assert read_record(run.stdout).replay().cleared
    assert not (tmp_path / "data").exists()


def test_a_reader_that_stops_early_ends_the_command_quietly(pytestconfig):
    manage = pytestconfig.rootpath / "manage.py"
    command = [sys.executable, manage, "deal", "klondike", "--winnable", "--count", "1000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""
