"""What `serve` prints once it listens."""

import io
import sys
from ipaddress import ip_address

import segno
from django.conf import settings
from django.core.management.color import supports_color
from django.utils.termcolors import colorize

from solitaire_site.addresses import bracketed


def announcement(address: str, port: int) -> str:
    here = "127.0.0.1" if ip_address(address).is_unspecified else bracketed(address)
    origin = settings.PUBLIC_ORIGIN
    lines = [f"Solitaire Race is at {origin or f'http://{here}:{port}'}"]
    if origin:
        lines.append(f"Listening on http://{bracketed(address)}:{port}")
    elif settings.NETWORK_HOSTS:
        origin = f"http://{settings.NETWORK_HOSTS[0]}:{port}"
        lines.append(f"Friends on your network can open {origin}")
    else:
        lines.append(
            "Only this machine can reach it. For friends, add --host 0.0.0.0 "
            "(with make, HOST=0.0.0.0)."
        )
    if origin and sys.stdout.encoding.lower() == "utf-8":
        lines += _qr_code(origin)
    return "\n".join(lines)


def _qr_code(text: str) -> list[str]:
    segno.make_qr(text).terminal(drawn := io.StringIO(), border=2, compact=True)
    rows = drawn.getvalue().splitlines()
    # Its blocks are the light squares, so on a light terminal it would be a negative.
    return [colorize(row, fg="white", bg="black") for row in rows] if supports_color() else rows
