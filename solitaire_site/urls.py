from django.contrib import admin
from django.urls import include, path

from games.api.root import api

urlpatterns = [
    path("api/v1/", api.urls),
    path("admin/", admin.site.urls),
    path("", include("games.pages.urls")),
]

handler400 = "games.pages.errors.bad_request"
handler403 = "games.pages.errors.forbidden"
handler404 = "games.pages.errors.not_found"
handler500 = "games.pages.errors.server_error"
