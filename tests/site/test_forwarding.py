from ipaddress import ip_network

import pytest

from solitaire_site.forwarding import resolve_client


def resolved(peer, **headers):
    lines = [(f"x-forwarded-{name.strip('_')}".encode(), v.encode()) for name, v in headers.items()]
    return resolve_client({"client": [peer, 50000], "headers": lines, "root_path": "/claimed"})


@pytest.mark.parametrize(
    ("peer", "claim", "client"),
    [
        ("192.0.2.1", "198.51.100.7", "192.0.2.1"),
        ("127.0.0.1", "198.51.100.7", "127.0.0.1"),
        ("10.0.0.2", "198.51.100.7", "198.51.100.7"),
        ("::ffff:10.0.0.2", "198.51.100.7", "198.51.100.7"),
        ("10.0.0.2", "203.0.113.9, 198.51.100.7", "198.51.100.7"),
        ("10.0.0.2", "203.0.113.9, 2001:DB8::7 ,10.0.0.3", "2001:db8::7"),
        ("10.0.0.2", "203.0.113.9, nonsense", "10.0.0.2"),
        ("10.0.0.2", "", "10.0.0.2"),
    ],
)
def test_only_a_configured_proxy_may_name_the_client(settings, peer, claim, client):
    settings.TRUSTED_PROXIES = [ip_network("10.0.0.0/24")]
    assert resolved(peer, for_=claim)["client"][0] == client


def test_only_a_configured_proxy_may_name_the_scheme(settings):
    settings.TRUSTED_PROXIES = [ip_network("10.0.0.2")]
    assert resolved("192.0.2.1", proto="https")["scheme"] == "http"
    settings.SECURE_SSL_REDIRECT = True
    assert resolved("192.0.2.1", proto="http")["scheme"] == "https"
    assert resolved("10.0.0.2", proto="http")["scheme"] == "http"


def test_no_client_may_move_the_sites_root():
    assert resolved("192.0.2.1")["root_path"] == ""


def test_a_proxy_that_is_not_configured_is_pointed_out(settings, caplog):
    settings.PUBLIC_ORIGIN = "https://cards.example.org"
    resolved("10.0.0.2", for_="198.51.100.7")
    assert "If 10.0.0.2 is your proxy, add it to SOLITAIRE_TRUSTED_PROXIES" in caplog.text
