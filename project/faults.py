"""Reporting a worker's fault without repeating the data that caused it."""

import logging

from project.logs.exceptions import summary

logger = logging.getLogger(__name__)


def report(fault: Exception, doing: str) -> None:
    """Log a fault's kind and place. Its message is left out, as it may quote a hand."""
    logger.error("%s failed: %s", doing, summary(fault), extra={"fault": fault})
