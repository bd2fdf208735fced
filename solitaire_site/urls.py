from django.contrib import admin
from django.urls import include, path, re_path

from games.api.errors import no_endpoint
from games.api.reference import protocol
from games.api.root import api

urlpatterns = [
    path("api/v1/", no_endpoint),  # Ninja's own view of it would ask for a CSRF token.
    path("api/v1/", api.urls),
    re_path("^api/v1/", no_endpoint),
    path("protocol.md", protocol, name="protocol"),
    path("admin/", admin.site.urls),
    path("", include("games.pages.urls")),
]

handler400 = "games.pages.errors.bad_request"
handler403 = "games.pages.errors.forbidden"
handler404 = "games.pages.errors.not_found"
handler500 = "games.pages.errors.server_error"
