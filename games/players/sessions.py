"""Who sent a request, and whether a session that was good when a socket opened still is."""

from collections.abc import Collection
from datetime import timedelta
from typing import NamedTuple

from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.errors import Refusal, SignInNeeded
from games.players.models import Player

_NOTE_LIFE = timedelta(minutes=10)


class SignIn(NamedTuple):
    session_key: str
    player_id: int
    password: str
    """The hash. Django ends a session when it changes."""


class SessionRekeyed(Refusal):
    """The device is still signed in, under a cookie that it has been sent since."""

    status = 205


def note_rekeying(old_key: str, player_id: int) -> None:
    """Django moves a session to a new key when its password changes, and leaves no trace."""
    note = Session(_note_key(old_key, player_id), expire_date=timezone.now() + _NOTE_LIFE)
    Session.objects.bulk_create([note], ignore_conflicts=True)  # Two presses may come at once.


def find_ended(sign_ins: Collection[SignIn]) -> dict[SignIn, Refusal]:
    """Those that no longer hold, each with what its player should be told."""
    live = _stored([each.session_key for each in sign_ins])
    players = Player.objects.filter(pk__among={each.player_id for each in sign_ins}, is_active=True)
    rows = list(players.values_list("pk", "password", "banned"))
    passwords = {player_id: password for player_id, password, _ in rows}
    banned = {player_id for player_id, _, is_banned in rows if is_banned}
    ended: dict[SignIn, Refusal] = {}
    for each in sign_ins:
        if each.player_id in banned:
            ended[each] = SignInNeeded("banned")
        elif each.session_key not in live or each.password != passwords.get(each.player_id):
            ended[each] = SignInNeeded("signed_out")
    notes = {_note_key(each.session_key, each.player_id): each for each in ended}
    for key in _stored(notes):
        if notes[key].player_id not in banned:
            ended[notes[key]] = SessionRekeyed("session_rekeyed")
    return ended


def _stored(keys: Collection[str]) -> set[str]:
    sessions = Session.objects.filter(pk__among=keys, expire_date__gt=timezone.now())
    return set(sessions.values_list("pk", flat=True))


def _note_key(old_key: str, player_id: int) -> str:
    """The note is an empty session, under a key that no browser holds."""
    return salted_hmac(__name__, f"{old_key}:{player_id}", algorithm="sha256").hexdigest()[:40]


def visitor(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) else None
