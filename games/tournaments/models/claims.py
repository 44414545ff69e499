from django.db import models

from games.tournaments.models.entries import Entry


class Claim(models.Model):
    """The link with which an imported person enters. Deleted when it is used."""

    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True)
    # Kept readable, like an invite code, so that a host can fetch the links again.
    # Its index serves opening a link.
    code = models.CharField(max_length=40, unique=True)

    def __str__(self) -> str:
        return "Claim"
