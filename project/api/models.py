from django.db import models


class IdempotencyRecord(models.Model):
    """The first successful answer to a user's key. Unreadable without the secret key."""

    key = models.BinaryField(primary_key=True, help_text="HMAC of the user and their key.")
    request = models.BinaryField(help_text="HMAC of the request.")
    answer = models.BinaryField(help_text="Encrypted, as it may hold a hand or a token.")
    expires_at = models.DateTimeField()

    class Meta:
        indexes = [
            # The purge.
            models.Index(fields=["expires_at"], name="idempotency_expiry"),
        ]

    def __str__(self) -> str:
        return f"Answer kept until {self.expires_at}"


class RateCounter(models.Model):
    """How much of one limit one caller has spent in the current window."""

    key = models.BinaryField(primary_key=True, help_text="HMAC of the limit and the caller.")
    spent = models.PositiveIntegerField()
    expires_at = models.DateTimeField()

    class Meta:
        indexes = [
            # The purge.
            models.Index(fields=["expires_at"], name="rate_counter_expiry"),
        ]

    def __str__(self) -> str:
        return f"{self.spent} spent until {self.expires_at}"
