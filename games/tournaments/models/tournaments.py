import uuid

from django.db import models
from django.db.models.functions import Now

from accounts.models import User
from games.matches.models import Visibility
from games.tournaments.formats import Format, Plan


class Status(models.TextChoices):
    REGISTRATION = "registration"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"


OPEN = (Status.REGISTRATION, Status.RUNNING)


class Tournament(models.Model):
    """Its row is the lock under which entries, rounds and results change."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    created_at = models.DateTimeField(db_default=Now())
    name = models.CharField(max_length=100)
    description = models.TextField(blank=True)
    # Its index serves a user's own tournaments.
    organiser = models.ForeignKey(User, models.PROTECT, related_name="organised")
    co_hosts = models.ManyToManyField(User, related_name="co_hosted")
    visibility = models.CharField(max_length=20, choices=Visibility)
    invite_code = models.CharField(max_length=40, blank=True, help_text="Lets its holder enter.")
    share_code = models.CharField(max_length=40, blank=True, help_text="Lets its holder look.")

    format = models.CharField(max_length=20)
    table_size = models.PositiveSmallIntegerField()
    advancing = models.PositiveSmallIntegerField(default=1, help_text="From a knockout table.")
    rounds = models.PositiveSmallIntegerField(null=True, help_text="Of a Swiss. Null: by its size.")
    seeding = models.CharField(max_length=20, help_text="`rating` or `lot`.")
    lot = models.BigIntegerField(help_text="Seeds every draw of lots.")

    variant = models.CharField(max_length=20)
    rules = models.JSONField(help_text="Overrides, as some defaults depend on a table's size.")
    turn_seconds = models.PositiveIntegerField()
    on_timeout = models.CharField(max_length=20)
    rated = models.BooleanField(null=True, help_text="Null: each table is, if it can be.")
    holidays = models.BooleanField(default=False)
    round_seconds = models.PositiveIntegerField(null=True, help_text="Null: no time limit.")

    max_entrants = models.PositiveIntegerField(null=True)
    late_entry = models.BooleanField(default=False)
    registration_opens_at = models.DateTimeField(null=True)
    registration_closes_at = models.DateTimeField(null=True)
    check_in = models.BooleanField(default=False, help_text="Only those who check in are paired.")
    check_in_opens_at = models.DateTimeField(null=True)
    starts_at = models.DateTimeField(null=True, help_text="Null: when a host starts it.")

    status = models.CharField(max_length=20, choices=Status, default=Status.REGISTRATION)
    paused_at = models.DateTimeField(null=True)
    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)
    due_at = models.DateTimeField(null=True, help_text="When a worker should next look at it.")
    failures = models.PositiveIntegerField(default=0, help_text="Of workers, in a row.")

    class Meta:
        indexes = [
            # The sweep for tournaments to start or to advance.
            models.Index(
                fields=["due_at"], condition=models.Q(due_at__isnull=False), name="tournament_due"
            ),
            # Lists, newest first.
            models.Index(fields=["created_at", "id"], name="tournament_by_age"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def plan(self) -> Plan:
        return Plan(Format(self.format), self.table_size, self.advancing, self.rounds, self.lot)
