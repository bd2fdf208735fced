from importlib import import_module
from importlib.util import find_spec

urlpatterns = [
    pattern
    for name in ["home", "rooms", "play", "rules", "deals", "daily", "leaderboards", "profiles", "account"]
    if find_spec(f"games.pages.{name}")
    for pattern in import_module(f"games.pages.{name}").urlpatterns
]
