"""Making a challenge, and its page while it is open."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import ngettext, pgettext
from pydantic import BaseModel

from games.challenges.operations import MAX_HOURS, find_challenge
from games.engine.variants import VARIANTS, find_variant
from games.pages.invites import base_url
from games.pages.link_languages import in_my_language
from games.pages.queries import read_query
from games.pages.share_texts import share_text
from games.players.sessions import visitor
from games.reports.challenges import challenge_report
from games.reports.paging import PageWanted

_HOURS_OFFERED = (1, 24, 72, MAX_HOURS)


class GameWanted(BaseModel):
    variant: str = next(iter(VARIANTS))


def new_challenge(request: HttpRequest) -> HttpResponse:
    variant = find_variant(read_query(request, GameWanted).variant)
    lengths = {hours: _length(hours) for hours in _HOURS_OFFERED}
    return render(request, "challenges/new.html", {"variant": variant, "lengths": lengths})


def _length(hours: int) -> str:
    if days := hours // 24:
        return ngettext("%(count)s day", "%(count)s days", days) % {"count": days}
    return ngettext("%(count)s hour", "%(count)s hours", hours) % {"count": hours}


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
        "share_text": share_text(pgettext("kind of game", "Challenge"), found.deal.variant, report),
        "share_url": base_url(request) + in_my_language(found.get_absolute_url()),
    }
    return render(request, "challenges/challenge.html", context)
