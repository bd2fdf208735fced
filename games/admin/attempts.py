from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html

from games.accounts.moderation import void_result
from games.admin.listing import MAX_AT_ONCE, Question, QuickAdmin, id_in
from games.admin.players import players_matching
from games.attempts.models import Attempt
from games.players.models import Player
from games.reports.leaderboards import replay_path
from games.typed_text import fold

_SUMMARY = ("id", "who", "slug", "mode", "result", "place", "counts", "started_at")


@admin.register(Attempt)
class AttemptAdmin(QuickAdmin):
    """Shows results only: a log would give away the cards of a deal that is still secret."""

    list_display = _SUMMARY
    fields = [*_SUMMARY, "move_count", "unranked_because", "replay"]
    lookups = ["player"]
    search_fields = ["id"]
    search_help_text = "A game's id (the number after replay= in its link), or a player's name."
    actions = ["void"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Attempt]:
        # A join would tempt the planner away from the newest ids.
        return super().get_queryset(request).defer("log").prefetch_related("player")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Attempt], search_term: str
    ) -> tuple[QuerySet[Attempt], bool]:
        text = fold(search_term)
        if attempt_id := id_in(text):
            queryset = queryset.filter(pk=attempt_id)
        elif text:
            players = Player.objects.filter(players_matching(text), bot="").order_by("-pk")
            queryset = queryset.filter(player__in=list(players[:MAX_AT_ONCE]))
        return queryset, False

    @admin.display(description="player")
    def who(self, attempt: Attempt) -> str:
        player = attempt.player
        if player.bot or not player.is_active:
            return player.name
        page = reverse("admin:players_player_change", args=[player.pk])
        return format_html('<a href="{}"><bdi>{}</bdi></a>', page, player.name)

    def result(self, attempt: Attempt) -> str:
        if attempt.scored_at is None:
            return "Not final yet"
        minutes, seconds = divmod(attempt.best_ms // 1000, 60)
        return f"{attempt.get_state_display()}: {attempt.best} cards in {minutes}:{seconds:02}"

    def describe(self, row: Attempt) -> str:
        return f"\u2068{row.player.name}\u2069, {row.variant.name} {row.mode}. {self.result(row)}"

    def counts(self, attempt: Attempt) -> str:
        return "Counts" if attempt.ranked else f"Doesn't count: {attempt.unranked}"

    def replay(self, attempt: Attempt) -> str:
        if attempt.deal.secret:
            return "Not until the deal has closed."
        return format_html('<a href="{}">Watch it</a>', replay_path(attempt.deal_id, attempt.pk))

    @admin.action(description="Void the selected results", permissions=["change"])
    def void(self, request: HttpRequest, queryset: QuerySet[Attempt]) -> HttpResponse | None:
        ask = Question(
            "Void these results?",
            "They will leave every leaderboard, rating and replay. "
            "Other players' results stay as they are.",
            "Void them",
        )
        return self.act(request, queryset, lambda row: void_result(row.pk), "Voided {}.", ask)
