from django.apps import AppConfig


class BackupConfig(AppConfig):
    name = "project.backup"
    label = "backup"
