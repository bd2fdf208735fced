"""The post-mortem of a closed deal."""

import re
import shlex
from datetime import date

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext

from games.attempts.access import closed_deal, find_attempt
from games.attempts.models import Mode, State
from games.daily.models import Daily
from games.deals.models import Deal
from games.errors import Forbidden
from games.pages.errors import refusal_page
from games.pages.leaderboards import LABELS
from games.pages.link_languages import in_my_language
from games.players.models import Player
from games.players.sessions import visitor
from games.reports.club_links import ClubLink, links_from_daily, links_from_series
from games.reports.postmortem import PostMortem, post_mortem
from games.reports.standings import own_place
from games.zones import reader_date


def deal(request: HttpRequest, deal_id: int) -> HttpResponse:
    try:
        closed = closed_deal(deal_id)
    except Forbidden as secret:
        return refusal_page(request, secret, gettext("Not yet"))
    asked = request.GET.get("replay", "")
    replay = int(asked) if re.fullmatch("[0-9]{1,18}", asked) else None
    report = post_mortem(closed, visitor(request), replay)
    everyone = report.runs + report.latecomers
    own = next((run for run in everyone if run.attempt == report.yours), None)
    winners = [run for run in report.runs if run.place == 1]
    headliners = report.runs[:1] if report.mode == Mode.SOLO else winners
    day = _day(report)
    download = everyone[0].attempt if everyone and not report.proven else "solution"
    return render(
        request,
        "deals/deal.html",
        {
            "report": report,
            "report_data": report.model_dump(mode="json"),
            "variant": closed.variant,
            "day": day,
            "difficulty": LABELS["difficulty"].get(report.difficulty or ""),
            "share_path": _share_path(report),
            "games_listed": len(everyone),
            "games_played": report.run_count + report.latecomer_count,
            "series": closed.race.series if report.mode == Mode.RACE else None,
            "club_links": _club_links(visitor(request), closed, report.mode, day),
            "headliners": headliners,
            "own_headline": headliners == [own],
            "own": own,
            "own_place": own_place(find_attempt(own.attempt))
            if own and own.mode == Mode.GHOST
            else None,
            "head_starts": any(run.head_start for run in report.runs),
            "solved": any(run.state == State.CLEARED for run in everyone),
            "deal_command": shlex.join(
                ["solitaire-race", "deal", closed.slug, f"--seed={closed.seed}"]
            ),
            "verify_command": f"solitaire-race verify deal-{report.id}-{download}.json",
        },
    )


def _share_path(report: PostMortem) -> str:
    path = in_my_language(reverse("deal", args=[report.id]))
    return f"{path}{'&' if '?' in path else '?'}against={report.yours}" if report.yours else path


def _club_links(
    player: Player | None, closed: Deal, mode: str | None, day: date | None
) -> tuple[ClubLink, ...]:
    if player and mode == Mode.RACE:
        return links_from_series(player, closed.race.series_id)
    return links_from_daily(player, closed.variant, day) if day and mode == Mode.DAILY else ()


def _day(report: PostMortem) -> date | None:
    """A daily has a date of its own, which is the same for every reader."""
    if report.mode == Mode.DAILY:
        return Daily.objects.get(deal=report.id).day
    return reader_date(report.played_at) if report.played_at else None
