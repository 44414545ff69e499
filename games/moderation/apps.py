from uuid import UUID

from django.apps import AppConfig


class ModerationConfig(AppConfig):
    name = "games.moderation"
    label = "moderation"

    def ready(self) -> None:
        from games.moderation.suspension import USER_SUSPENDED, leave_queues
        from project.outbox.messages import subscribe

        subscribe(USER_SUSPENDED, "queues", lambda news: leave_queues(user_id=UUID(news["user"])))
