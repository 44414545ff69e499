"""A user's own data, to which each app adds its part."""

from collections.abc import Callable
from typing import Any

from accounts.models import User

Contributor = Callable[[User], Any]

_contributors: dict[str, Contributor] = {}


def contribute(name: str, contributor: Contributor) -> None:
    """Call from `AppConfig.ready()`. `name` is the part's key in the export, so it must not change.

    The contributor gives JSON, in a fixed number of queries, with nothing that the user may not
    see: no secret and no hidden card.
    """
    _contributors[name] = contributor


def parts_for(user: User) -> dict[str, Any]:
    return {name: contributor(user) for name, contributor in sorted(_contributors.items())}
