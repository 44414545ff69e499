"""The demo's accounts. Each is named for the bot that chooses its moves."""

from datetime import datetime

from accounts.models import User
from games.bots.levels import Level
from games.matches.models import Seat


def new_account(level: Level, number: int, created_at: datetime) -> User:
    """With no password, address or token, there is no way to sign in as it."""
    user = User(is_demo=True, created_at=created_at)
    user.set_username(f"demo-{level}-{number}")
    user.set_unusable_password()
    user.save()
    return user


def level_of(seat: Seat) -> Level:
    return Level(seat.user.username.split("-")[1] if seat.user else seat.bot)
