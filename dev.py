"""`make dev`: the site for someone who is editing it, on this machine only.

Its settings are made here, in no module that `serve` could be given, and no wheel has this file.
"""

import os
from argparse import ArgumentParser
from copy import deepcopy
from pathlib import Path
from typing import Any

import django
import uvicorn
from django.conf import settings
from django.contrib.staticfiles.handlers import ASGIStaticFilesHandler
from django.http import HttpRequest
from django.utils.cache import add_never_cache_headers

CHECKOUT = Path(__file__).resolve().parent


class SourceFiles(ASGIStaticFilesHandler):
    """Static files straight from the checkout, which no browser may keep."""

    def serve(self, request: HttpRequest) -> Any:
        response = super().serve(request)
        add_never_cache_headers(response)
        return response


def make_application() -> SourceFiles:
    _forget_the_real_site()
    from solitaire_site import settings as usual

    templates: Any = deepcopy(usual.TEMPLATES[0])
    templates["APP_DIRS"] = False
    templates["OPTIONS"]["loaders"] = [  # Without the cache that Django would put around them.
        "django.template.loaders.filesystem.Loader",
        "django.template.loaders.app_directories.Loader",
    ]
    changes = {
        "DEBUG": True,
        "TEMPLATES": [templates],
        "STORAGES": {
            "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
        },
        # All ports share their cookies, so the usual name would sign you out of the real site.
        "SESSION_COOKIE_NAME": "dev-sessionid",
    }
    settings.configure(**{k: v for k, v in vars(usual).items() if k.isupper()} | changes)
    django.setup()
    from solitaire_site.asgi import application

    return SourceFiles(application)  # type: ignore[arg-type]


def _forget_the_real_site() -> None:
    """In the environment, so that the deal worker forgets it too."""
    for name in list(os.environ):
        if name in ("DATABASE_URL", "REDIS_URL") or name.startswith("SOLITAIRE_"):
            del os.environ[name]
    os.environ["SOLITAIRE_DATA_DIR"] = str(CHECKOUT / ".dev-data")
    os.environ["DJANGO_SETTINGS_MODULE"] = "solitaire_site.settings"


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8001)
    uvicorn.run(
        "dev:make_application",
        factory=True,
        host="127.0.0.1",
        port=parser.parse_args().port,
        reload=True,
        reload_dirs=[str(CHECKOUT / "games"), str(CHECKOUT / "solitaire_site")],
        lifespan="on",
        ws="websockets-sansio",
        proxy_headers=False,
        access_log=False,
    )
