"""The server that the Channels tutorial leads to, on the same database settings as ours."""

from typing import Any

from solitaire_site import environment

SECRET_KEY = "only ever listens on loopback, for a benchmark"
INSTALLED_APPS = ["bench.textbook"]
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASES = {"default": environment.database(environment.data_dir())}

_layer: dict[str, Any] = {"BACKEND": "channels.layers.InMemoryChannelLayer"}
if url := environment.redis_url():
    # With redis-py's defaults this layer loses idle sockets and runs out of connections.
    _host = {"address": url, "socket_timeout": None, "max_connections": 10_000}
    _layer = {"BACKEND": "channels_redis.core.RedisChannelLayer", "CONFIG": {"hosts": [_host]}}
CHANNEL_LAYERS = {"default": _layer}
