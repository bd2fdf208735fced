from functools import partial
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from games.accounts.forms import CleanedField
from games.accounts.moderation import set_banned
from games.accounts.renaming import replace_name
from games.admin.listing import QuickAdmin, id_in
from games.errors import Refusal
from games.players.models import Player
from games.players.names import clean_person_name
from games.typed_text import fold


class _PlayerForm(forms.ModelForm):  # type: ignore[type-arg]
    """It remembers what it showed, so that saving an old copy undoes nothing done since."""

    name = CleanedField(
        clean_person_name, show_hidden_initial=True, help_text="They cannot put the old one back."
    )
    banned = forms.BooleanField(
        required=False,
        show_hidden_initial=True,
        help_text="Ends their games, removes them from their rooms and hides their results. "
        "Lifting the ban brings the results back.",
    )


@admin.register(Player)
class PlayerAdmin(QuickAdmin):
    form = _PlayerForm
    list_display = ["id", "name", "username", "status", "created_at", "seen_at"]
    list_display_links = ["id", "name"]
    list_filter = ["banned"]
    lookups = ["banned__exact"]
    search_fields = ["name_key"]
    search_help_text = "Part of a name, a whole username, or an id."
    readonly_fields = ["username", "created_at", "seen_at", "results"]
    fields = ["name", "banned", *readonly_fields]
    actions = ["ban", "unban"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return super().get_queryset(request).filter(bot="", is_active=True)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Player], search_term: str
    ) -> tuple[QuerySet[Player], bool]:
        if text := fold(search_term):
            queryset = queryset.filter(players_matching(text))
        return queryset, False

    def get_readonly_fields(self, request: HttpRequest, obj: Player | None = None) -> list[str]:
        return [*self.readonly_fields, *(["banned"] if obj == request.user else [])]

    def view_on_site(self, player: Player) -> str:
        return f"/players/{player.pk}"

    def status(self, player: Player) -> str:
        return "Banned" if player.banned else "Account" if player.username else "Guest"

    def results(self, player: Player) -> str:
        attempts = reverse("admin:attempts_attempt_changelist", query={"player": player.pk})
        return format_html('<a href="{}">Their games</a>', attempts)

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        if "name" in form.changed_data:
            replace_name(obj, obj.name)
        if "banned" in form.changed_data:
            set_banned(obj, obj.banned)

    @admin.action(description="Ban the selected players", permissions=["change"])
    def ban(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        def ban_another(player: Player) -> None:
            if player == request.user:
                raise Refusal("cannot_ban_yourself")
            set_banned(player, True)

        self.act(request, queryset, ban_another, "Banned {}.")

    @admin.action(description="Lift the ban on the selected players", permissions=["change"])
    def unban(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        self.act(request, queryset, partial(set_banned, banned=False), "Lifted the ban on {}.")


def players_matching(folded: str) -> Q:
    return Q(name_key__contains=folded) | Q(username=folded) | Q(pk=id_in(folded))
