from django.apps import AppConfig


class StreamsConfig(AppConfig):
    name = "games.streams"
    label = "streams"
