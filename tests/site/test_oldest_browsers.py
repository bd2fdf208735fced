"""`npm run check` must refuse what the oldest supported browsers lack."""

import json
import re
import subprocess
from pathlib import Path

import pytest

from tests.support.programs import need_program

ROOT = Path(__file__).parents[2]
FRONTEND = ROOT / "frontend"


def faulty_lines(*command, text=None):
    npx = need_program("npx", "npm")
    if not (FRONTEND / "node_modules").exists():
        pytest.skip("The checkers are missing: run npm ci in frontend/")
    run = subprocess.run(
        [npx, "--no", "--", *command], input=text, cwd=FRONTEND, capture_output=True, text=True
    )
    assert run.returncode
    return {int(line) for line in re.findall(r"(?m)(?:^ +|\.js\()(\d+)[:,]\d+", run.stdout)}


@pytest.mark.parametrize(
    ("name", "fine", "too_new"),
    [
        (
            "static/new.css",
            "a:has(b) { height: 100dvh; }",
            [
                "a { color: light-dark(red, blue); }",
                "a { b { color: red; } }",
                "a { user-select: none; }",
                "a:popover-open { color: red; }",
                "@starting-style { a { color: red; } }",
            ],
        ),
        ("static/new.js", "structuredClone(1);", ["requestIdleCallback(alert);"]),
    ],
)
@pytest.mark.slow
def test_eslint_refuses_features_that_are_too_new(name, fine, too_new):
    text = "\n".join([fine, *too_new])
    found = faulty_lines("eslint", "--stdin", "--stdin-filename", name, text=text)
    assert found == set(range(2, len(too_new) + 2))


def test_tsc_refuses_methods_that_are_too_new(tmp_path):
    lines = ["[1].toSorted();", "Promise.withResolvers();", "document.body.showPopover();"]
    (tmp_path / "new.js").write_text("\n".join(lines))
    (tmp_path / "node_modules").symlink_to(FRONTEND / "node_modules")
    config = {"extends": str(FRONTEND / "tsconfig.json"), "include": ["new.js"]}
    (tmp_path / "tsconfig.json").write_text(json.dumps(config))
    assert faulty_lines("tsc", "--project", tmp_path) == {2, 3}


def test_the_docs_name_the_browsers_that_are_checked():
    names = {"ios_saf": "iOS", "samsung": "Samsung Internet"}
    docs = " ".join((ROOT / "docs/playing.md").read_text(encoding="utf-8").split())
    for entry in json.loads((FRONTEND / "package.json").read_text())["browserslist"]:
        browser, version = entry.split(" >= ")
        assert f"{names.get(browser, browser.title())} {version}" in docs
