from django.apps import AppConfig


class RatingsConfig(AppConfig):
    name = "games.ratings"
    label = "ratings"

    def ready(self) -> None:
        from accounts.exports import contribute
        from games.matches.topics import MATCH_ENDED, MATCH_VOIDED
        from games.ratings.exports import ratings_part
        from games.ratings.settlement import settle
        from games.ratings.voiding import follow_void
        from project.outbox.messages import subscribe

        subscribe(MATCH_ENDED, "ratings", lambda ended: settle(match_id=ended["match"]))
        subscribe(MATCH_VOIDED, "ratings", lambda voided: follow_void(match_id=voided["match"]))
        contribute("ratings", ratings_part)
