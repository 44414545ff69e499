"""The log, which goes to standard error."""

from project import environment

LOG_LEVEL = environment.log_level()
LOG_FORMAT = environment.text("LOG_FORMAT", "text").lower()
if LOG_FORMAT not in ("text", "json"):
    raise environment.SetupError(f"LOG_FORMAT must be text or json, not {LOG_FORMAT!r}.")
# In a terminal they would bury the warnings; a collector of JSON expects them.
LOG_REQUESTS = (
    environment.switch("LOG_REQUESTS") if environment.text("LOG_REQUESTS") else LOG_FORMAT == "json"
)

LOGGING_CONFIG = "project.logs.setup.configure"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "text": {"()": "project.logs.formats.Text"},
        "json": {"()": "project.logs.formats.Json"},
    },
    "filters": {"routes": {"()": "project.logs.requests.RoutesNotPaths"}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": LOG_FORMAT, "filters": ["routes"]}
    },
    # At DEBUG, libraries print the data that passes through them.
    "root": {"handlers": ["stderr"], "level": "INFO" if LOG_LEVEL == "DEBUG" else LOG_LEVEL},
    "loggers": {
        **{ours: {"level": LOG_LEVEL} for ours in ("accounts", "games", "project")},
        "project.requests": {"level": "INFO" if LOG_REQUESTS else "WARNING"},
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"filters": ["routes"]},
        # Its warnings quote the address of a webhook or a push, which may be a secret.
        "urllib3": {"level": "CRITICAL"},
    },
}
