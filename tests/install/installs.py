"""The last commit, installed as users install it: `make test TESTS=tests/install/installs.py`.

These download packages and take minutes, so the file's name keeps them out of the default run.
"""

import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from solitaire_site.addresses import network_addresses
from tests.support.programs import free_port, need_program, wait_until
from tests.support.racers import LiveRace
from tests.support.site import ROOT, Site
from tests.support.tls_proxy import tls_proxy


@pytest.fixture
def clone(tmp_path):
    subprocess.run([need_program("git"), "clone", "--quiet", ROOT, tmp_path / "clone"], check=True)
    return tmp_path / "clone"


@pytest.fixture
def site(tmp_path):
    """Not yet started. Its PATH has Python, git and make, but no Node and no compiler."""
    tools = tmp_path / "tools"
    tools.mkdir()
    (tools / "python3").symlink_to(Path(sys.executable).resolve())
    for name in ("git", "make", "touch", "uname", "sed", "basename", "dirname", "realpath"):
        (tools / name).symlink_to(need_program(name))
    site = Site(tmp_path / "data", {"PATH": str(tools), "SOLITAIRE_RATE_LIMITS": "off"})
    for name in ("DJANGO_SETTINGS_MODULE", "PYTHONPATH", "MAKEFLAGS", "MAKELEVEL"):
        site.env.pop(name, None)
    site.env["PIP_COMPILE"] = "false"  # Most of an install's time, for modules never imported.
    return site


@contextmanager
def running(site, command, folder):
    """Yields the file that gets its output."""
    output = site.folder / "output"
    with output.open("w") as file:
        streams = {"stdout": file, "stderr": file, "start_new_session": True}
        process = subprocess.Popen(command, cwd=folder, env=site.env, **streams)
    try:
        wait_until(lambda: process.poll() is not None or " is at " in output.read_text(), "it", 900)
        assert process.poll() is None, output.read_text()
        yield output
    finally:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGTERM)
        process.wait(60)
    assert "Traceback" not in output.read_text()


def check_a_styled_race(site):
    race = LiveRace([site])
    race.finish()
    http, code = race.racers[0].guest.http, race.racers[0].results["code"]
    pages = [http.get(page).raise_for_status().text for page in ("/", f"/r/{code}", "/daily")]
    pages.append(http.get("/", headers={"Accept-Language": "de"}).text)
    assert ">Regeln<" in pages[-1]
    files = set(re.findall(r'"(/static/[^"]+)"', "".join(pages)))
    types = {http.get(path).raise_for_status().headers["Content-Type"] for path in files}
    assert {"text/css", "text/javascript"} <= {each.split(";")[0] for each in types}


def test_a_wheel_with_the_libraries_of_a_mac_runs_a_styled_race(clone, site, tmp_path):
    def run(*command):
        subprocess.run(command, cwd=tmp_path, env=site.env, check=True)

    run("python3", "-m", "venv", "venv")
    pip = tmp_path / "venv/bin/pip"
    run(pip, "wheel", "--quiet", "--no-deps", clone)
    [wheel] = tmp_path.glob("solitaire_race-*.whl")
    run(pip, "install", "--quiet", wheel, "autobahn<25", "cryptography<49")
    clone.rename(tmp_path / "out of reach")

    serve = [tmp_path / "venv/bin/solitaire-race", "serve", "--port", str(site.port)]
    with running(site, serve, tmp_path):
        check_a_styled_race(site)


def test_the_readmes_command_races_from_a_git_url_through_a_tls_proxy(
    clone, site, tmp_path, monkeypatch
):
    [line] = re.findall(r"(?m)^uvx .* --url \S+", (clone / "README.md").read_text())
    public_port = free_port()
    site.url = f"https://localhost:{public_port}"
    site.env["UV_PYTHON"] = "python3"
    line = line.replace("git+REPOSITORY", f"git+{clone.as_uri()}")
    _, *arguments, _ = line.split()
    command = [Path(sys.executable).with_name("uvx"), *arguments, site.url]
    with (
        tls_proxy(tmp_path, public_port, [site.port], monkeypatch),
        running(site, [*command, "--port", str(site.port)], tmp_path) as output,
    ):
        check_a_styled_race(site)
        assert f"is at {site.url}" in output.read_text()


def test_make_run_in_a_bare_clone_lets_the_network_in(clone, site):
    with running(site, ["make", "run", "HOST=0.0.0.0", f"PORT={site.port}"], clone) as output:
        check_a_styled_race(site)
        assert network_addresses("0.0.0.0"), "This machine is on no network"
        printed = re.search(r"Friends on your network can open (\S+)", output.read_text())[1]
        http = site.guest().http
        assert http.get("/", headers={"Host": urlsplit(printed).netloc}).status_code == 200
        assert http.get("/", headers={"Host": "cards.example.org"}).status_code == 400
    assert subprocess.check_output(["git", "status", "--porcelain"], cwd=clone) == b""
