from django.apps import AppConfig


class LauncherConfig(AppConfig):
    name = "project.launcher"
    label = "launcher"
