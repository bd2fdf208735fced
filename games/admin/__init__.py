"""The operator's pages at /admin/. No deal is listed there, so no secret can be shown."""

from django.contrib import admin
from django.contrib.auth.models import Group
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse

from games.admin import attempts, challenges, clubs, players  # noqa: F401 (each registers itself)
from games.errors import Forbidden
from games.players.models import Player


def _sign_in(request: HttpRequest, extra_context: object = None) -> HttpResponse:
    """Operators use the players' form, which is throttled and keeps a guest's history."""
    player = request.user
    if isinstance(player, Player) and player.username and not player.is_staff:
        raise Forbidden("operators_only")
    return redirect_to_login(request.GET.get("next", "/admin/"), "sign-in")


admin.site.login = _sign_in  # type: ignore[method-assign]
admin.site.site_header = admin.site.site_title = "Solitaire Race admin"
admin.site.index_title = "Rename or ban a player, void a result, or end a challenge or a club"
admin.site.disable_action("delete_selected")
admin.site.unregister(Group)
