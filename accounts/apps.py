from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "accounts"
    label = "accounts"

    def ready(self) -> None:
        from accounts.mail import send_requested
        from accounts.topics import MAIL_REQUESTED
        from project.outbox.messages import subscribe

        subscribe(MAIL_REQUESTED, "accounts", send_requested, outgoing=True)
