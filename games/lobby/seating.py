"""Whether someone other than the caller can be given a seat."""

from accounts.models import User
from games.matches.actions import check_room
from project.api.problems import Problem


def can_be_seated(user: User) -> bool:
    """Exact only while the user is locked."""
    try:
        check_room(user)
    except Problem:
        return False
    return user.is_active
