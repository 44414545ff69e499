from django.apps import AppConfig


class FiguresConfig(AppConfig):
    name = "games.figures"
    label = "figures"

    def ready(self) -> None:
        from games.figures.counting.bookmarks import mark
        from games.matches.topics import MATCH_STARTED
        from project.outbox.messages import subscribe_to_many

        subscribe_to_many(MATCH_STARTED, "figures", lambda news: mark([n["match"] for n in news]))
