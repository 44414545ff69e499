from django.apps import AppConfig


class OutboxConfig(AppConfig):
    name = "project.outbox"
    label = "outbox"
