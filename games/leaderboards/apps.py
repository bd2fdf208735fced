from importlib import import_module

from django.apps import AppConfig


class LeaderboardsConfig(AppConfig):
    name = "games.leaderboards"

    def ready(self) -> None:
        import_module("games.leaderboards.recording")  # Connects its receivers.
