from django.apps import AppConfig


class DemoConfig(AppConfig):
    name = "games.demo"
    label = "demo"
