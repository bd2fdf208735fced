"""`serve --url`, behind a tunnel or a proxy on the same machine."""

import copy
import io
import shutil
import signal

import httpx
import pytest
import segno

from games.throttles import WRONG_CODES
from solitaire_site.announcing import announcement
from tests.support.programs import free_port
from tests.support.racers import LiveRace
from tests.support.site import Site
from tests.support.tls_proxy import tls_proxy


@pytest.fixture(scope="module")
def tunnelled(tmp_path_factory, _shared_site):
    site = Site(tmp_path_factory.mktemp("tunnel"))
    shutil.copytree(_shared_site.folder / "static", site.folder / "static")
    site.public_port = free_port()
    site.public_url = f"https://localhost:{site.public_port}"
    site.serve += ["--url", f"{site.public_url}/"]
    try:
        yield site.start()
    finally:
        site.stop(signal.SIGKILL)


def test_a_race_runs_through_a_tls_proxy(tunnelled, tmp_path, monkeypatch):
    outside = copy.copy(tunnelled)
    outside.url = tunnelled.public_url
    with tls_proxy(tmp_path, tunnelled.public_port, [tunnelled.port], monkeypatch):
        race = LiveRace([outside])
        race.site.skip(120)  # Or their clears would be too quick to be ranked.
        race.finish()
        page = race.racers[0].guest.http.get(f"/r/{race.racers[0].results['code']}")
    assert f"{outside.url}/r/" in page.text
    assert page.headers["Strict-Transport-Security"] == "max-age=31536000"
    assert "Traceback" not in tunnelled.log
    assert "SOLITAIRE_TRUSTED_PROXIES" not in tunnelled.log


@pytest.mark.parametrize(
    ("visitor", "forwarded_for"),
    [("192.0.2.1", "{claim}, {visitor}"), ("192.0.2.2", "{visitor}")],
    ids=["Cloudflare adds to the header", "Tailscale replaces it"],
)
def test_each_visitor_of_a_tunnel_has_limits_of_their_own(tunnelled, visitor, forwarded_for):
    with httpx.Client(base_url=tunnelled.url) as tunnel:

        def guess(visitor, turn):
            headers = {"Host": f"localhost:{tunnelled.public_port}", "X-Forwarded-Proto": "https"}
            hops = forwarded_for.format(claim=f"203.0.113.{turn}", visitor=visitor)
            return tunnel.get("/r/ZZZZZZ", headers=headers | {"X-Forwarded-For": hops}).status_code

        allowed = int(WRONG_CODES.rate.split()[0])
        assert [guess(visitor, turn) for turn in range(allowed + 1)] == [404] * allowed + [429]
        assert guess("198.51.100.7", 0) == 404


def test_plain_http_through_the_tunnel_is_sent_to_the_public_address(tunnelled):
    answer = httpx.get(f"{tunnelled.url}/daily", headers={"X-Forwarded-Proto": "http"})
    assert answer.headers["Location"] == f"{tunnelled.public_url}/daily"


def test_a_bad_url_is_named_as_it_was_given(tmp_path):
    done = Site(tmp_path).manage("serve", "--url", "cards.example.org", check=False)
    assert done.stderr.strip() == "Bad setting: --url must start with http:// or https://"


@pytest.mark.parametrize(
    ("host", "address"),
    [
        ("a-b.trycloudflare.com", "https://a-b.trycloudflare.com"),
        ("Pi.tail1.ts.net:8443", "https://pi.tail1.ts.net:8443"),
        ("a;reboot", "https://cards.example.org"),
    ],
)
def test_an_unknown_host_is_shown_the_command_to_run(client, host, address):
    headers = {"Host": host, "X-Forwarded-Proto": "https"}
    page = client.get("/", headers=headers, SERVER_NAME="127.0.0.1", SERVER_PORT="8123")
    assert page.status_code == 400
    assert f"<pre>solitaire-race serve --url {address} --port 8123</pre>" in page.text


@pytest.mark.parametrize(
    ("setting", "value"),
    [("PUBLIC_ORIGIN", "http://192.168.1.20:8000"), ("NETWORK_HOSTS", ["192.168.1.20"])],
)
def test_an_address_that_others_can_open_is_printed_as_a_qr_code(settings, setting, value):
    assert "█" not in announcement("0.0.0.0", 8000)
    setattr(settings, setting, value)
    segno.make_qr("http://192.168.1.20:8000").terminal(code := io.StringIO(), 2, compact=True)
    assert announcement("0.0.0.0", 8000).endswith(code.getvalue().rstrip("\n"))
