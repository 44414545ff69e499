from django.db import models
from django.db.models.functions import Now


class Message(models.Model):
    """News that one subscriber has yet to handle. Deleted once it has."""

    id = models.BigAutoField(primary_key=True)
    topic = models.TextField()
    subscriber = models.TextField()
    payload = models.JSONField()
    outgoing = models.BooleanField(default=False, help_text="For the worker that may wait.")
    created_at = models.DateTimeField(db_default=Now())
    due_at = models.DateTimeField(db_default=Now())
    attempts = models.PositiveIntegerField(default=0)
    last_error = models.TextField(blank=True, help_text="The class of the last exception.")

    class Meta:
        indexes = [
            # Each worker's sweep: its message that has been due longest.
            models.Index(fields=["outgoing", "due_at", "id"], name="outbox_message_due"),
        ]

    def __str__(self) -> str:
        return f"{self.topic} for {self.subscriber}"
