"""`make dev`, on a copy of the checkout that the tests can edit."""

import os
import re
import shutil
import signal
import sys
from contextlib import suppress
from types import SimpleNamespace

import httpx
import psutil
import pytest

from tests.support.clients import Guest
from tests.support.programs import free_port, wait_until
from tests.support.site import ROOT, Site

pytestmark = pytest.mark.slow


def text_at(url):
    with suppress(httpx.TransportError):
        return httpx.get(url, timeout=60).text
    return ""


@pytest.fixture(scope="module")
def dev(tmp_path_factory):
    """Started in the shell of someone who also hosts a real site."""
    copy, real = tmp_path_factory.mktemp("checkout"), tmp_path_factory.mktemp("real")
    for folder in ("games", "solitaire_site", "frontend/static", "frontend/templates"):
        shutil.copytree(ROOT / folder, copy / folder)
    shutil.copy(ROOT / "dev.py", copy)
    env = os.environ | {
        "PYTHONPATH": str(copy),
        "SOLITAIRE_DATA_DIR": str(real),
        "SOLITAIRE_PUBLIC_URL": "would stop the start",
        "DATABASE_URL": "would stop the start",
        "REDIS_URL": "would stop the start",
    }
    port = free_port()
    command = [sys.executable, "dev.py", "--port", str(port)]
    process = psutil.Popen(command, cwd=copy, env=env, start_new_session=True)
    try:
        url = f"http://127.0.0.1:{port}"
        wait_until(lambda: text_at(url), "the server")
        yield SimpleNamespace(url=url, copy=copy, real=real, process=process, port=port)
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def test_it_listens_on_loopback_alone(dev):
    listening = {
        tuple(connection.laddr)
        for process in (dev.process, *dev.process.children(recursive=True))
        for connection in process.net_connections()
        if connection.status == psutil.CONN_LISTEN
    }
    assert listening == {("127.0.0.1", dev.port)}


def test_a_game_is_dealt_and_played_apart_from_the_real_site(dev):
    def workers():
        return [p for p in dev.process.children(recursive=True) if "worker" in p.cmdline()[-1]]

    guest = Guest(dev.url, "Ann")
    wait_until(lambda: guest.request("POST", "/solo", variant="box-kite").is_success, "a deal")
    socket = guest.solo()
    socket.resign()
    socket.close()
    [worker] = workers()
    assert worker.environ()["SOLITAIRE_DATA_DIR"] == str(dev.copy / ".dev-data")
    assert list(dev.real.iterdir()) == []
    assert "sessionid" not in guest.http.cookies


@pytest.mark.parametrize("file", ["css/base.css", "js/pages/site.js"])
def test_a_style_or_script_is_served_as_it_is_on_disk(dev, file):
    assert f'"/static/{file}"' in text_at(dev.url)
    source = dev.copy / "frontend/static" / file
    for edit in ("", "/* Edited. */"):
        source.write_text(source.read_text() + edit)
        response = httpx.get(f"{dev.url}/static/{file}")
        assert response.text == source.read_text()
        assert "no-store" in response.headers["Cache-Control"]


def test_an_edit_to_a_template_shows_at_once_and_a_mistake_is_explained(dev):
    template = dev.copy / "frontend/templates/base.html"
    before = template.read_text()
    assert "Edited." not in text_at(dev.url)
    template.write_text(before + "{% no_such_tag %}")
    broken = httpx.get(dev.url, headers={"Accept": "text/html"})
    template.write_text(before + "Edited.")
    assert "Edited." in text_at(dev.url)
    assert re.search("TemplateSyntaxError.*no_such_tag", broken.text, re.DOTALL)
    assert "Content-Security-Policy" not in broken.headers, "It would strip the page's styles"


def test_an_edit_to_python_restarts_it(dev):
    with (dev.copy / "solitaire_site/urls.py").open("a") as urls:
        urls.write("from django.http import HttpResponse\n")
        urls.write("urlpatterns += [path('new', lambda request: HttpResponse('Edited.'))]\n")
    wait_until(lambda: text_at(f"{dev.url}/new") == "Edited.", "the restart")


def test_serve_cannot_be_given_its_settings(tmp_path):
    site = Site(tmp_path)
    site.env["DJANGO_SETTINGS_MODULE"] = "dev"
    refused = site.manage("serve", "--port", site.port, check=False)
    assert (refused.returncode, "Unknown command: 'serve'" in refused.stderr) == (1, True)
