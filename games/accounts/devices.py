"""Continuing as the same player in another browser, by a link that works once."""

import secrets
from contextlib import suppress
from datetime import timedelta

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction

from games import clock
from games.accounts.merging import brings_history
from games.accounts.models import DeviceLink
from games.accounts.repeats import merge_once
from games.errors import Gone, Refusal
from games.players.models import Player
from games.players.operations import check_not_banned, lock_player
from games.players.sessions import SignIn, find_ended

LINK_LIFE = timedelta(minutes=10)


def link_made_in(session_key: str) -> DeviceLink | None:
    """That session's unexpired link, even if it has been used."""
    return DeviceLink.objects.filter(session_key=session_key, expires_at__gt=clock.now()).first()


@transaction.atomic
def offer_link(player: Player, session_key: str) -> None:
    """A link that is still waiting is kept, as it may have been sent already."""
    check_not_banned(player)
    lock_player(player)
    link = link_made_in(session_key)
    if link is None or link.used_by:
        cancel_link(session_key)
        DeviceLink.objects.create(
            token=secrets.token_urlsafe(16),
            player=player,
            session_key=session_key,
            password=player.password,
            expires_at=clock.now() + LINK_LIFE,
        )


def cancel_link(session_key: str) -> None:
    DeviceLink.objects.filter(session_key=session_key).delete()


def find_link(token: str, form_secret: str) -> DeviceLink:
    """It lasts no longer than the session that asked for it."""
    links = DeviceLink.objects.select_related("player").filter(expires_at__gt=clock.now())
    link = links.filter(token=token, used_by__in=["", form_secret]).first()
    if link is None or find_ended([SignIn(link.session_key, link.player_id, link.password)]):
        raise Gone("device_link_expired")
    return link


def who_stays(link: DeviceLink, here: Player | None) -> tuple[Player, Player | None]:
    """Who this browser will be, and the guest whose history joins theirs, if there is one."""
    linked = link.player
    if here is None or here == linked:
        return linked, None
    if not brings_history(here):  # An account is never given up for a guest.
        return (here, linked) if here.username and not linked.username else (linked, None)
    return (here, linked) if _roots(here) > _roots(linked) else (linked, here)


def use_link(link: DeviceLink, here: Player | None, form_secret: str) -> Player:
    """Join the two players' histories, where one is a guest. Returns who to sign in."""
    kept, guest = who_stays(link, here)
    claim = DeviceLink.objects.filter(pk=link.pk, used_by__in=["", form_secret])
    if not claim.update(used_by=form_secret):
        raise Gone("device_link_expired")
    if guest:
        try:
            merge_once(guest, kept)
        except Refusal:
            claim.update(used_by="")  # A refusal must not cost the link.
            raise
    Player.objects.filter(pk=kept.pk).update(on_several_devices=True)
    kept.refresh_from_db()
    # A link never opens someone else's account. Two guests share everything, whichever stays.
    if guest == link.player and not kept.username:
        _hand_over_session(link.session_key, kept)
    return kept


def _roots(player: Player) -> tuple[bool, ...]:
    """What would be lost with this player, the most important first."""
    known = player.named or player.attempts.exists()
    return bool(player.username), player.on_several_devices, player.named, known


def _hand_over_session(session_key: str, player: Player) -> None:
    session = SessionStore(session_key)
    if SESSION_KEY in session:  # Unless it has just ended.
        session[SESSION_KEY] = str(player.pk)
        session[HASH_SESSION_KEY] = player.get_session_auth_hash()
        with suppress(UpdateError):
            session.save()
