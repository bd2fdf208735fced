"""Telling that a form has come twice, with nothing stored.

The page's script allows one press, but it may not be running, and a reload sends a form again. The
browser then drops the first answer, with its cookies, so the second must give them too.
"""

import secrets

from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from games.accounts.merging import merge_guest
from games.errors import Conflict
from games.players.models import Player


def form_secret(request: HttpRequest) -> str:
    """The same only for the same fields from one copy of a page: each has its own CSRF token."""
    if "csrfmiddlewaretoken" not in request.POST:
        return secrets.token_hex()
    sent = f"{request.path} {request.POST.urlencode()}"
    return salted_hmac(__name__, sent, algorithm="sha256").hexdigest()


def merge_once(guest: Player, kept: Player) -> None:
    """Merge the guest, unless the same form, sent twice, already has."""
    try:
        merge_guest(guest, kept)
    except Conflict:
        if not Player.objects.filter(pk=guest.pk, merged_into=kept).exists():
            raise
