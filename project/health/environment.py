"""Reads and checks the variables of monitoring."""

import re

from project.environment import SetupError, text


def metrics_token() -> str:
    """Empty if only staff may read the metrics."""
    token = text("METRICS_TOKEN")
    if token and not re.fullmatch(r"[!-~]{20,200}", token):
        raise SetupError("METRICS_TOKEN must be 20 to 200 ASCII characters, with no space.")
    return token
