from django.apps import AppConfig


class NotificationsConfig(AppConfig):
    name = "games.notifications"
    label = "notifications"

    def ready(self) -> None:
        from games.notifications.subscriptions import connect

        connect()
