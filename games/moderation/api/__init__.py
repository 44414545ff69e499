"""The routes under /staff."""
