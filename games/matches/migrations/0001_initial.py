import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Clock",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(default=1, primary_key=True, serialize=False),
                ),
                ("last_beat", models.DateTimeField()),
                ("downtime", models.DurationField()),
                (
                    "stopped_at",
                    models.DateTimeField(
                        help_text="The service time, while staff hold it.", null=True
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="clock_one_row")
                ],
            },
        ),
        migrations.CreateModel(
            name="Holiday",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("started_at", models.DateTimeField()),
                ("ends_at", models.DateTimeField()),
                ("days", models.PositiveSmallIntegerField(help_text="Taken from the bank.")),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Match",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("created_at", models.DateTimeField()),
                ("variant", models.CharField(max_length=20)),
                (
                    "rules",
                    models.JSONField(help_text="Every option, resolved when the match was made."),
                ),
                (
                    "turn_seconds",
                    models.PositiveIntegerField(help_text="Null: no clock.", null=True),
                ),
                ("on_timeout", models.CharField(max_length=20)),
                (
                    "visibility",
                    models.CharField(
                        choices=[("private", "Private"), ("public", "Public")], max_length=20
                    ),
                ),
                (
                    "asked_hints",
                    models.BooleanField(help_text="Null: the creator left it open.", null=True),
                ),
                (
                    "asked_rated",
                    models.BooleanField(help_text="Null: the creator left it open.", null=True),
                ),
                (
                    "holidays",
                    models.BooleanField(
                        default=True, help_text="Whether a holiday stops a long clock."
                    ),
                ),
                ("invite_code", models.CharField(blank=True, max_length=20)),
                ("tournament", models.UUIDField(help_text="Of which this is a table.", null=True)),
                ("seed", models.BinaryField(help_text="Secret until the match is over.")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("active", "Active"),
                            ("finished", "Finished"),
                            ("aborted", "Aborted"),
                        ],
                        default="waiting",
                        max_length=20,
                    ),
                ),
                (
                    "rated",
                    models.BooleanField(
                        default=False, help_text="Follows the seats until the deal."
                    ),
                ),
                (
                    "hints",
                    models.BooleanField(
                        default=False, help_text="Whether players may ask for a hint."
                    ),
                ),
                ("version", models.PositiveIntegerField(default=0)),
                (
                    "seq",
                    models.PositiveIntegerField(default=0, help_text="That of the latest event."),
                ),
                ("format", models.PositiveSmallIntegerField(default=1)),
                (
                    "state",
                    models.JSONField(
                        help_text="Holds hidden cards. Null before the deal.", null=True
                    ),
                ),
                ("ended_at", models.DateTimeField(null=True)),
                (
                    "voided",
                    models.BooleanField(default=False, help_text="Its result counts for nothing."),
                ),
                (
                    "paused_by",
                    models.JSONField(default=list, help_text="`host`, `staff`, both or neither."),
                ),
                (
                    "turn_seq",
                    models.PositiveIntegerField(help_text="That of the turn's start.", null=True),
                ),
                ("deadline", models.DateTimeField(help_text="In service time.", null=True)),
                (
                    "paused_left",
                    models.DurationField(
                        help_text="Replaces the deadline of a still clock.", null=True
                    ),
                ),
                (
                    "bot_due_at",
                    models.DateTimeField(help_text="When a worker should move the bot.", null=True),
                ),
                (
                    "failures",
                    models.PositiveIntegerField(
                        default=0, help_text="Of workers, since the last write."
                    ),
                ),
                (
                    "retry_at",
                    models.DateTimeField(
                        help_text="Workers leave the match until then.", null=True
                    ),
                ),
                (
                    "turn_user",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "matches",
            },
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "match",
                        "seq",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("seq", models.PositiveIntegerField()),
                ("at", models.DateTimeField()),
                ("data", models.JSONField(help_text="Holds hidden cards.")),
                (
                    "deadline",
                    models.DateTimeField(help_text="As announced when a clock started.", null=True),
                ),
                (
                    "move",
                    models.JSONField(help_text="On the first event that a move caused.", null=True),
                ),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="events",
                        to="matches.match",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("bot", models.CharField(blank=True, help_text="A level.", max_length=20)),
                ("entropy", models.CharField(blank=True, max_length=64)),
                (
                    "holiday_until",
                    models.DateTimeField(help_text="While set, its clock stands still.", null=True),
                ),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="matches.match",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("deadline__isnull", False)),
                fields=["deadline"],
                name="match_deadline",
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("bot_due_at__isnull", False)),
                fields=["bot_due_at"],
                name="match_bot_due_at",
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("turn_user__isnull", False)),
                fields=["turn_user"],
                name="match_turn_user",
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("status", "waiting")),
                fields=["created_at"],
                name="match_waiting_by_age",
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("visibility", "public")),
                fields=["status", "created_at", "id"],
                name="match_public_by_age",
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("ended_at__isnull", False)),
                fields=["status", "ended_at", "id"],
                name="match_by_end",
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("failures__gt", 0)), fields=["id"], name="match_failing"
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.UniqueConstraint(
                condition=models.Q(("invite_code", ""), _negated=True),
                fields=("invite_code",),
                name="match_invite_code_unique",
            ),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                condition=models.Q(("holiday_until__isnull", False)),
                fields=["holiday_until"],
                name="seat_holiday_until",
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                fields=("match", "number"), name="seat_number_unique"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("user", "match"), name="seat_user_unique"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.CheckConstraint(
                condition=models.Q(("user", None), ("bot", ""), _connector="OR"),
                name="seat_user_or_bot",
            ),
        ),
    ]
