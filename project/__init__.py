"""What holds the service together: settings, routes, Celery, the web server and the launcher."""

# Imported here so that `shared_task` binds to this application in every process.
from project.celery import app as celery_app

__all__ = ["celery_app"]
