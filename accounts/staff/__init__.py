"""Roles, and how staff prove who they are."""
