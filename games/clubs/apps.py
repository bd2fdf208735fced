from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "games.clubs"

    def ready(self) -> None:
        from games.clubs.race_scores import score_settled_race
        from games.races.changes import club_race_settled

        club_race_settled.connect(score_settled_race)
