"""Making a challenge, and its page while it is open."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from pydantic import BaseModel

from games.challenges.operations import MAX_HOURS, find_challenge
from games.engine.variants import VARIANTS, find_variant
from games.pages.invites import base_url
from games.pages.queries import read_query
from games.pages.share_texts import share_text
from games.players.sessions import visitor
from games.reports.challenges import challenge_report
from games.reports.paging import PageWanted

_LENGTHS = {1: "1 hour", 24: "1 day", 72: "3 days", MAX_HOURS: "7 days"}


class GameWanted(BaseModel):
    variant: str = next(iter(VARIANTS))


def new_challenge(request: HttpRequest) -> HttpResponse:
    variant = find_variant(read_query(request, GameWanted).variant)
    return render(request, "challenges/new.html", {"variant": variant, "lengths": _LENGTHS})


def challenge(request: HttpRequest, code: str) -> HttpResponse:
    found = find_challenge(code)
    report = challenge_report(found, read_query(request, PageWanted), visitor(request))
    if report.deal:
        return redirect("deal", report.deal)
    context = {
        "variant": found.deal.variant,
        "challenge": found,
        "report": report,
        "is_maker": report.maker and report.maker.player == request.user.pk,
        "start_path": f"/challenges/{found.code}/attempt",
        "share_text": share_text("challenge", found.deal.variant, report),
        "share_url": base_url(request) + found.get_absolute_url(),
    }
    return render(request, "challenges/challenge.html", context)
