"""Tells hosts' own servers of a tournament's results, as Standard Webhooks."""
