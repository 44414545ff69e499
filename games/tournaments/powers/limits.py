"""How often one host may use the powers, many of which notify every entrant."""

from datetime import timedelta

from project.api.rate_limits import Limit

POWERS = Limit("tournament powers", 300, timedelta(hours=1))
ANNOUNCEMENTS = Limit("announcements", 30, timedelta(hours=1))
