"""Lists that stay quick however long their table is."""

from collections.abc import Callable
from copy import copy
from functools import cached_property
from typing import Any, NamedTuple

from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.forms import ModelForm
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from games.errors import Refusal
from games.sentences import word
from games.typed_text import quote

MAX_LISTED = 10_000
MAX_AT_ONCE = 100


class Question(NamedTuple):
    """What an operator is asked before an action that cannot be undone."""

    title: str
    consequence: str
    yes: str


class _CappedPaginator(Paginator):  # type: ignore[type-arg]
    @cached_property
    def count(self) -> int:
        rows: Any = self.object_list
        return int(rows.values("pk").order_by()[:MAX_LISTED].count())


class QuickAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Nothing here counts or sorts a whole table, and rows are made and removed only by play."""

    lookups: list[str] = []
    """What a list's address may filter by."""
    ordering = ["-pk"]
    sortable_by = ()
    paginator = _CappedPaginator
    list_per_page = MAX_AT_ONCE
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        """Without a form of its own, a row is changed only by the list's actions."""
        editable = obj is None or self.form is not ModelForm
        return editable and super().has_change_permission(request)

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django would filter by any column, which can spell out a log or a password's hash."""
        return lookup in self.lookups

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        filters = [value for lookup in self.lookups for value in request.GET.getlist(lookup)]
        for number in [*filters, *request.POST.getlist(ACTION_CHECKBOX_NAME)]:
            if not number.isdecimal() or id_in(number) is None:
                raise Refusal("not_an_id", text=quote(number))
        return super().changelist_view(request, extra_context)

    def describe(self, row: Any) -> str:
        """Enough to tell the row from others, where the operator is asked about it."""
        return str(row)

    def _chosen(self, request: HttpRequest, queryset: QuerySet[Any]) -> list[Any]:
        """The rows for an action: none if there are too many, as "select all" is one click."""
        rows = list(queryset[: MAX_AT_ONCE + 1])
        if len(rows) <= MAX_AT_ONCE:
            return rows
        refusal = f"Nothing was changed: choose at most {MAX_AT_ONCE} at a time."
        self.message_user(request, refusal, messages.ERROR)
        return []

    def act(
        self,
        request: HttpRequest,
        queryset: QuerySet[Any],
        action: Callable[..., None],
        done: str,
        ask: Question | None = None,
    ) -> HttpResponse | None:
        """Do it to each chosen row, and say so. `done` has `{}` for the row."""
        rows = self._chosen(request, queryset)
        if rows and ask and "confirmed" not in request.POST:
            context = self.admin_site.each_context(request) | {
                "title": ask.title,
                "question": ask,
                "action": request.POST["action"],
                "rows": [(row.pk, self.describe(row)) for row in rows],
            }
            return TemplateResponse(request, "admin/confirm.html", context)
        for row in rows:
            try:
                action(copy(row))  # Deleting would clear the id that the log needs.
            except Refusal as refusal:
                self.message_user(request, word(refusal), messages.ERROR)
            else:
                self.log_change(request, row, done.format(f"this {self.opts.verbose_name}"))
                self.message_user(request, done.format(row))
        return None


def id_in(search: str) -> int | None:
    """The id that was typed, with or without the `#` that the leaderboards show."""
    digits = search.strip().removeprefix("#")
    return int(digits) if digits.isdecimal() and len(digits) < 19 else None
