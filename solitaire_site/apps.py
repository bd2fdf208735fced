from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.db.backends.signals import connection_created

from games.db import lookups  # noqa: F401 (registers them)
from games.db.text import replace_unstorable_text
from games.zones import use_packaged_zones


class SiteConfig(AppConfig):
    name = "solitaire_site"

    def ready(self) -> None:
        connection_created.connect(replace_unstorable_text)
        use_packaged_zones()
        # Nothing reads `last_login`, and writing it is a tenth of what a new guest costs.
        user_logged_in.disconnect(dispatch_uid="update_last_login")
