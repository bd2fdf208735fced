"""Continuing on another device: showing the link, and opening it."""

from django.contrib import messages
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from games.accounts import devices
from games.accounts.merging import brings_history
from games.errors import SignInNeeded
from games.pages.invites import base_url, qr_code
from games.players.visitors import visitor


def offer(request: HttpRequest) -> HttpResponse:
    player, session_key = visitor(request), request.session.session_key
    if player is None or session_key is None:
        raise SignInNeeded("Open this page on the device that you have been playing on.")
    if request.method == "POST":
        if "cancel" in request.POST:
            devices.cancel_link(session_key)
            return redirect("account")
        devices.offer_link(player, session_key)
        return redirect("device-link")
    context: dict[str, object] = {}
    if link := devices.waiting_link(player, session_key):
        url = base_url(request) + reverse("continue", args=[link.token])
        context = {"link": link, "url": url, "qr_code": qr_code(url)}
    return render(request, "account/device_link.html", context)


def continue_here(request: HttpRequest, token: str) -> HttpResponse:
    """Only the confirming press uses the link up, so a chat's preview of it does not."""
    link, here = devices.find_link(token), visitor(request)
    if request.method == "POST" and here != link.player:
        player = devices.use_link(link, here)
        login(request, player)
        messages.success(request, f"You are now \u2068{player.name}\u2069 on this device.")
        return redirect("home")
    context = {
        "linked": link.player,
        "kept": devices.survivor(link, here),
        "joins": brings_history(here),
    }
    return render(request, "account/continue.html", context)
