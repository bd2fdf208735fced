from functools import partial
from typing import cast

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from games.admin.listing import Question, QuickAdmin
from games.challenges.models import Challenge
from games.challenges.operations import close_challenge
from games.players.models import Player


@admin.register(Challenge)
class ChallengeAdmin(QuickAdmin):
    list_display = ["code", "deal__slug", "maker", "created_at", "deal__closes_at"]
    list_display_links = None
    fields = ["code", "maker", "created_at"]
    list_select_related = ["deal", "maker"]
    search_fields = ["=code", "maker__name_key"]
    search_help_text = "The code at the end of its link, or part of its maker's name."
    actions = ["close"]

    @admin.action(description="End the selected challenges now", permissions=["change"])
    def close(self, request: HttpRequest, queryset: QuerySet[Challenge]) -> HttpResponse | None:
        ask = Question(
            "End these challenges?",
            "Their results open at once. Games in play stop, and do not count as losses.",
            "End them",
        )
        close = partial(close_challenge, by=cast(Player, request.user))
        return self.act(request, queryset, close, "Ended {}.", ask)
