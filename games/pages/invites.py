import ipaddress
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest
from django.utils.safestring import SafeString, mark_safe


def base_url(request: HttpRequest) -> str:
    """The site's address to give to friends."""
    in_use = f"{request.scheme}://{request.get_host()}"
    if settings.NETWORK_HOSTS and is_loopback(in_use):
        in_use = f"http://{settings.NETWORK_HOSTS[0]}:{request.get_port()}"
    return settings.PUBLIC_ORIGIN or in_use


def qr_code(url: str) -> SafeString:
    return mark_safe(segno.make_qr(url).svg_inline(omitsize=True, light="white"))


def is_loopback(origin: str) -> bool:
    host = urlsplit(origin).hostname or ""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_unspecified
