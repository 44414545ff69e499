"""The lobby's locks, in the order: a name, a challenge or request or chat, users, a match."""

from django.db import connection


def lock_name(name: str) -> None:
    """Queue behind whoever holds this name, for something that has no row to lock."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))", [f"lobby:{name}"])
