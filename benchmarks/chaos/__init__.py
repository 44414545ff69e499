"""Kills the service's processes while it is played on, then audits what it kept."""
