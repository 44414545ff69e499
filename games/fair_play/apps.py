from django.apps import AppConfig


class FairPlayConfig(AppConfig):
    name = "games.fair_play"
    label = "fair_play"

    def ready(self) -> None:
        from games.fair_play.gathering import gather
        from games.matches.topics import MATCH_ENDED
        from project.outbox.messages import subscribe_to_many

        subscribe_to_many(
            MATCH_ENDED, "fair_play", lambda news: gather(match_ids=[end["match"] for end in news])
        )
