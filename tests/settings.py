"""Settings for tests that run in pytest's own process. conftest.py supplies the database."""

from project.settings import *  # noqa: F403

SECRET_KEY = "for tests only"

CELERY_BROKER_URL = "memory://"
CELERY_BROKER_TRANSPORT = "memory"
CELERY_BROKER_TRANSPORT_OPTIONS = {}

# Otherwise every test client begins by listing all static files.
WHITENOISE_AUTOREFRESH = True
