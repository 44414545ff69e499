"""Fills an empty installation with matches that bots really play."""
