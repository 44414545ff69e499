"""Who may read the metrics."""

from project.health import environment as _environment

METRICS_TOKEN = _environment.metrics_token()
