"""Continuing on another device: showing the link, and opening it."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext_noop

from games.accounts import devices
from games.accounts.repeats import form_secret
from games.errors import SignInNeeded
from games.pages.invites import base_url, qr_code
from games.players.languages import chosen_language
from games.players.sessions import visitor


def offer(request: HttpRequest) -> HttpResponse:
    player, session_key = visitor(request), request.session.session_key or ""
    if player and request.method == "POST":
        if "cancel" in request.POST:
            devices.cancel_link(session_key)
            return redirect("account")
        devices.offer_link(player, session_key)
        return redirect("device-link")
    link = devices.link_made_in(session_key)
    # A guest whose link an account took is signed out, and is still told what became of it.
    if player is None and not (link and link.used_by and link.player.merged_into_id):
        raise SignInNeeded("device_not_signed_in")
    context: dict[str, object] = {"link": link}
    if link and not link.used_by:
        url = base_url(request) + reverse("continue", args=[link.token])
        context |= {"url": url, "qr_code": qr_code(url)}
    return render(request, "account/device_link.html", context)


def continue_here(request: HttpRequest, token: str) -> HttpResponse:
    """Only the confirming press uses the link up, so a chat's preview of it does not."""
    secret, here = form_secret(request), visitor(request)
    link = devices.find_link(token, secret)
    if request.method == "POST" and here != link.player:
        login(request, devices.use_link(link, here, secret))
        messages.success(request, gettext_noop("You can now play on this device too."))
        return redirect("home")
    kept, guest = devices.who_stays(link, here)
    name = guest.name if guest and guest.named and not kept.named else kept.name
    context = {"linked": link.player, "kept": kept, "guest": guest, "name": name}
    # Its reader is the link's maker, though this browser does not know that yet.
    own = "" if settings.LANGUAGE_COOKIE_NAME in request.COOKIES else chosen_language(link.player)
    with translation.override(own or translation.get_language()):
        return render(request, "account/continue.html", context)
