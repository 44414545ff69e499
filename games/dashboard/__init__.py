"""The staff's pages, on Django's admin."""
