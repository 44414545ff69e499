from django.conf import settings
from django.db import models
from django.db.models.functions import Now

REASON_LENGTH = 500


class Capacity(models.TextChoices):
    HOST = "host"
    STAFF = "staff"


class AuditEntry(models.Model):
    """A trigger refuses to change or delete a row."""

    at = models.DateTimeField(db_default=Now())
    actor = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        related_name="+",
        help_text="Null: the command line.",
    )
    capacity = models.CharField(max_length=20, choices=Capacity)
    action = models.CharField(max_length=40)
    subject_kind = models.CharField(max_length=20)
    subject_id = models.TextField(blank=True)
    reason = models.CharField(max_length=REASON_LENGTH)
    details = models.JSONField(default=dict, help_text="Ids and numbers: no names, no cards.")

    class Meta:
        verbose_name_plural = "audit log"
        indexes = [
            # What was done to one match, user or tournament.
            models.Index(fields=["subject_id", "id"], name="audit_by_subject"),
        ]

    def __str__(self) -> str:
        return f"{self.action} on {self.subject_kind} {self.subject_id}"
