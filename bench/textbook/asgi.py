import os

import django
from channels.routing import ProtocolTypeRouter, URLRouter
from django.urls import path

os.environ["DJANGO_SETTINGS_MODULE"] = "bench.textbook.settings"
django.setup()

from bench.textbook.consumers import Echo, Race  # noqa: E402

_routes = [path("baseline/<code>", Race.as_asgi()), path("echo/<code>", Echo.as_asgi())]
application = ProtocolTypeRouter({"websocket": URLRouter(_routes)})
