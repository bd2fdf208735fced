"""A wrong setting stops the start with its name, and never with its password."""

import socket
import sqlite3
from contextlib import closing

import pytest
from django.core.exceptions import ImproperlyConfigured

from games.errors import OperatorError
from solitaire_site import environment, preparation
from solitaire_site.models import SigningKey
from solitaire_site.signing_key import agree_on_key
from tests.support.site import Site


def read_all(folder):
    environment.database(folder)
    environment.redis_url()
    environment.public_origin()
    environment.trusted_proxies("", "")
    environment.rate_limits()


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://ann:hunter2@db/solitaire"),
        ("DATABASE_URL", "postgres://ann:hunter2@db"),
        ("DATABASE_URL", "postgres://ann:hunter2@db:port/solitaire"),
        ("DATABASE_URL", "postgres://ann:hunter2/x@db/solitaire"),
        ("DATABASE_URL", "postgres://ann:12/hunter2@db/solitaire"),
        ("DATABASE_URL", "postgres://ann:[hunter2]@db/solitaire"),
        ("REDIS_URL", "ann:hunter2@cache"),
        ("REDIS_URL", "redis://:#hunter2@cache"),
        ("SOLITAIRE_PUBLIC_URL", "cards.example.org"),
        ("SOLITAIRE_PUBLIC_URL", "https://cards..example.org"),
        ("SOLITAIRE_PUBLIC_URL", "https://example.org/cards"),
        ("SOLITAIRE_PUBLIC_URL", "https://ann:hunter2@example.org"),
        ("SOLITAIRE_TRUSTED_PROXIES", "proxy"),
        ("SOLITAIRE_RATE_LIMITS", "maybe"),
    ],
)
def test_a_malformed_setting_is_named(monkeypatch, tmp_path, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=name) as error:
        read_all(tmp_path)
    assert "hunter2" not in str(error.value)


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        (" HTTPS://Cards.Example.org:443/\n", "https://cards.example.org"),
        ("http://bücher.example:8000", "http://xn--bcher-kva.example:8000"),
        ("http://[2001:DB8::1]", "http://[2001:db8::1]"),
    ],
)
def test_the_public_address_is_read_as_a_browser_would_send_it(monkeypatch, typed, origin):
    monkeypatch.setenv("SOLITAIRE_PUBLIC_URL", typed)
    assert environment.public_origin() == origin


@pytest.fixture
def closed_port():
    """Held by the test, so that nothing else can be listening there."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


def test_serve_stops_at_a_database_that_it_cannot_reach(tmp_path, closed_port):
    at = f"ann:hunter2@127.0.0.1:{closed_port}"
    site = Site(tmp_path, {"DATABASE_URL": f"postgres://{at}/site", "REDIS_URL": f"redis://{at}"})
    done = site.manage("serve", "--port", site.port, check=False)
    assert done.returncode == 1
    assert "Cannot open the database at DATABASE_URL" in done.stderr
    assert not any(word in done.stdout + done.stderr for word in ("hunter2", "Traceback"))


@pytest.mark.parametrize(
    ("vendor", "redis_url", "complaint"),
    [
        ("postgresql", "", "DATABASE_URL is set but REDIS_URL is not"),
        ("sqlite", "redis://{}", "REDIS_URL is set but DATABASE_URL is not"),
        ("postgresql", "redis://{}", "Cannot reach Redis at REDIS_URL"),
        ("postgresql", "redis://{}?colour=red", "Cannot reach Redis at REDIS_URL"),
    ],
)
def test_half_a_cluster_is_refused(
    db, settings, monkeypatch, closed_port, vendor, redis_url, complaint
):
    monkeypatch.setattr(preparation.connection, "vendor", vendor)
    settings.REDIS_URL = redis_url.format(f":hunter2@127.0.0.1:{closed_port}")
    with pytest.raises(OperatorError, match=complaint) as error:
        preparation.check_services()
    assert "hunter2" not in str(error.value)


def test_an_https_site_passes_djangos_deployment_checks(tmp_path):
    site = Site(tmp_path, {"SOLITAIRE_PUBLIC_URL": "https://cards.example.org"})
    assert "no issues" in site.manage("check", "--deploy").stdout


def test_sqlite_commits_reach_the_disk_on_every_system(tmp_path):
    with closing(sqlite3.connect(tmp_path / "database")) as database:
        database.executescript(environment.database(tmp_path)["OPTIONS"]["init_command"])
        pragmas = [database.execute(f"PRAGMA {each}") for each in ("synchronous", "fullfsync")]
        assert [each.fetchone() for each in pragmas] == [(2,), (1,)]


def test_the_operators_key_is_never_stored_and_must_be_given_again(
    db, settings, monkeypatch, caplog
):
    agree_on_key()
    monkeypatch.setenv("SOLITAIRE_SECRET_KEY", "the operator's")
    generated, settings.SECRET_KEY = settings.SECRET_KEY, "the operator's"
    agree_on_key()
    assert "every player is signed out" in caplog.text
    assert SigningKey.objects.get().value == ""

    monkeypatch.delenv("SOLITAIRE_SECRET_KEY")
    settings.SECRET_KEY = generated
    with pytest.raises(OperatorError, match="SOLITAIRE_SECRET_KEY"):
        agree_on_key()
