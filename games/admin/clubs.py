from functools import partial
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from games.accounts.forms import CleanedField
from games.admin.listing import Question, QuickAdmin
from games.clubs.lifecycle import delete_club
from games.clubs.membership import MAX_NAME_LENGTH
from games.clubs.models import Club
from games.players.names import clean_name


class ClubForm(forms.ModelForm):  # type: ignore[type-arg]
    name = CleanedField(partial(clean_name, longest=MAX_NAME_LENGTH))


@admin.register(Club)
class ClubAdmin(QuickAdmin):
    form = ClubForm
    list_display = ("name", "game", "leader", "created_at")
    list_select_related = ["leader"]
    readonly_fields = ("code", "game", "leader", "created_at", "members")
    fields = ("name", *readonly_fields)
    search_fields = ["name", "=code"]
    search_help_text = "Part of its name, or the code at the end of its link."
    actions = ["close"]
    view_on_site = False

    def game(self, club: Club) -> str:
        return club.variant.name

    def members(self, club: Club) -> str:
        members = club.members().values_list("player__name", "player")
        return ", ".join(f"{name} #{player}" for name, player in members)

    def save_model(self, request: HttpRequest, obj: Club, form: Any, change: bool) -> None:
        obj.save(update_fields=["name"])

    def describe(self, row: Club) -> str:
        return f"\u2068{row.name}\u2069, members: {row.members().count()}"

    @admin.action(description="Delete the selected clubs for good", permissions=["change"])
    def close(self, request: HttpRequest, queryset: QuerySet[Club]) -> HttpResponse | None:
        ask = Question(
            "Delete these clubs?",
            "Their leagues and lists of champions will be lost. Their members keep their games.",
            "Delete them",
        )
        return self.act(request, queryset, delete_club, "Deleted {}.", ask)
