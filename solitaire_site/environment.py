"""Reads and checks the settings that an operator gives in the environment."""

import ipaddress
import os
import secrets
import socket
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock
from platformdirs import user_data_path

from solitaire_site.addresses import bracketed, machine_names, network_addresses

Network = ipaddress.IPv4Network | ipaddress.IPv6Network

SERVE_HOST = "_SOLITAIRE_SERVE_HOST"
"""Not for operators: cli.py hands the `--host` of `serve` to the settings in this variable."""

_NOTICE_A_LOST_HOST = {
    "connect_timeout": 3,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "tcp_user_timeout": 10_000,
}
_ESCAPES = "In a password, write / as %2F, ? as %3F, # as %23, [ as %5B and ] as %5D"


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def data_dir() -> Path:
    given = text("SOLITAIRE_DATA_DIR")
    path = Path(given).expanduser().resolve() if given else user_data_path("solitaire-race")
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"SOLITAIRE_DATA_DIR cannot be used: {error}") from error
    return path


def secret_key(folder: Path) -> str:
    if given := text("SOLITAIRE_SECRET_KEY"):
        return given
    path = folder / "secret-key"
    try:
        with FileLock(folder / "secret-key.lock"):
            path.touch(mode=0o600)
            if not path.read_text():
                path.write_text(secrets.token_urlsafe(50))
            return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(f"SOLITAIRE_DATA_DIR cannot be used: {error}") from error


def database(folder: Path) -> dict[str, Any]:
    # Threads are few and long-lived, so each keeps its connection.
    kept = {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
    url = _url("DATABASE_URL", "postgres", "postgresql")
    if url:
        config = environ.Env.db_url_config(url)
        if not config["NAME"]:
            raise ImproperlyConfigured(
                "DATABASE_URL must name a database, like postgres://user:password@host/solitaire"
            )
        options = {**_NOTICE_A_LOST_HOST, **config.get("OPTIONS", {})}
        return {**config, **kept, "OPTIONS": options}
    return {
        "ENGINE": "games.db.sqlite",
        "NAME": folder / "solitaire.sqlite3",
        "OPTIONS": {
            # On macOS, only fullfsync gets a commit past the disk's own cache.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
            # A transaction that reads before it writes would otherwise fail as locked.
            "transaction_mode": "IMMEDIATE",
            "timeout": 10,
        },
        **kept,
    }


def redis_url() -> str:
    return _url("REDIS_URL", "redis", "rediss")


def public_origin() -> str:
    """SOLITAIRE_PUBLIC_URL as a browser would send it in an Origin header."""
    given = _url("SOLITAIRE_PUBLIC_URL", "http", "https")
    if not given:
        return ""
    url = urlsplit(given.lower())
    if not url.hostname or url.path.strip("/") or url.query or url.username:
        raise ImproperlyConfigured(
            "SOLITAIRE_PUBLIC_URL must be a site's address with no path, like https://example.org"
        )
    try:
        host = bracketed(url.hostname.encode("idna").decode())
    except UnicodeError:
        raise ImproperlyConfigured("SOLITAIRE_PUBLIC_URL has a malformed host") from None
    usual_port = url.port in (None, {"http": 80, "https": 443}[url.scheme])
    return f"{url.scheme}://{host}" + ("" if usual_port else f":{url.port}")


def resolve(host: str, option: str) -> str:
    """The address that a host name stands for; an IPv4 one if it has both."""
    try:
        found = socket.getaddrinfo(host.strip(" []"), 0, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError) as error:
        complaint = f"{option} {host!r} is not an address of this machine."
        raise ImproperlyConfigured(complaint) from error
    return str(min(found, key=lambda each: each[0] != socket.AF_INET)[4][0])


def listening_address() -> str:
    """Empty under any other command or server than `serve`."""
    host = os.environ.get(SERVE_HOST)
    return resolve(host, "--host") if host else ""


def network_hosts(listening_on: str, public: str) -> list[str]:
    """This machine's names on the local network, the likeliest first. None for a public site."""
    addresses = network_addresses(listening_on) if listening_on and not public else []
    return [*addresses, *machine_names()] if addresses else []


def trusted_proxies(listening_on: str, public: str) -> list[Network]:
    entries = text("SOLITAIRE_TRUSTED_PROXIES").replace(",", " ").split()
    if public and listening_on and ipaddress.ip_address(listening_on).is_loopback:
        # Nothing but a proxy on this machine can be bringing the public here.
        entries += ["127.0.0.0/8", "::1"]
    try:
        return [ipaddress.ip_network(entry, strict=False) for entry in entries]
    except ValueError as error:
        raise ImproperlyConfigured(f"SOLITAIRE_TRUSTED_PROXIES: {error}") from error


def rate_limits() -> bool:
    value = text("SOLITAIRE_RATE_LIMITS").lower() or "on"
    if value not in ("on", "off"):
        raise ImproperlyConfigured("SOLITAIRE_RATE_LIMITS must be on or off")
    return value == "on"


def _url(name: str, *schemes: str) -> str:
    # The value may hold a password, so no message repeats it.
    value = text(name)
    try:
        url = urlsplit(value)
        url.port  # noqa: B018 (reading it checks it)
    except ValueError:
        raise ImproperlyConfigured(f"{name} has a malformed host or port. {_ESCAPES}") from None
    if value and url.scheme not in schemes:
        raise ImproperlyConfigured(f"{name} must start with {schemes[0]}:// or {schemes[1]}://")
    if "@" in url.path + url.query + url.fragment:
        # Part of a password would be taken for a host or a database, and named in later errors.
        raise ImproperlyConfigured(f"{name} has an @ after its host. {_ESCAPES}")
    return value
