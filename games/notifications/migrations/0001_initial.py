import uuid

import django.db.models.deletion
import django.db.models.functions.datetime
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        ("matches", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Inbox",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "seq",
                    models.PositiveBigIntegerField(
                        default=0, help_text="That of the latest notification."
                    ),
                ),
                (
                    "choices",
                    models.JSONField(
                        default=dict, help_text="By channel and kind; only those made."
                    ),
                ),
                (
                    "unsubscribed",
                    models.BooleanField(default=False, help_text="E-mail is off unless chosen."),
                ),
            ],
            options={
                "verbose_name_plural": "inboxes",
            },
        ),
        migrations.CreateModel(
            name="Reminder",
            fields=[
                (
                    "match",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="matches.match",
                    ),
                ),
                ("turn_seq", models.PositiveIntegerField()),
                (
                    "sent",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="How many marks are behind it."
                    ),
                ),
                ("due_at", models.DateTimeField(help_text="In service time.")),
            ],
            options={
                "indexes": [models.Index(fields=["due_at"], name="reminder_due")],
            },
        ),
        migrations.CreateModel(
            name="VapidKey",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(default=1, primary_key=True, serialize=False),
                ),
                ("pem", models.TextField()),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="vapid_key_one_row")
                ],
            },
        ),
        migrations.CreateModel(
            name="Device",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "channel",
                    models.CharField(
                        choices=[("email", "Email"), ("web_push", "Web Push"), ("fcm", "Fcm")],
                        max_length=20,
                    ),
                ),
                (
                    "address",
                    models.TextField(help_text="A Web Push endpoint or an FCM registration token."),
                ),
                ("keys", models.JSONField(default=dict, help_text="Of a Web Push subscription.")),
                (
                    "created_at",
                    models.DateTimeField(db_default=django.db.models.functions.datetime.Now()),
                ),
                (
                    "token",
                    models.OneToOneField(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="accounts.token",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("address",), name="device_address_unique")
                ],
            },
        ),
        migrations.CreateModel(
            name="Notification",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("seq", models.PositiveBigIntegerField()),
                ("key", models.TextField(help_text="Names the news, so that it is stored once.")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("your_turn", "Your Turn"),
                            ("time_running_out", "Time Running Out"),
                            ("invited", "Invited"),
                            ("challenge_answered", "Challenge Answered"),
                            ("match_started", "Match Started"),
                            ("match_over", "Match Over"),
                            ("friend_request", "Friend Request"),
                            ("tournament_news", "Tournament News"),
                        ],
                        max_length=30,
                    ),
                ),
                (
                    "turn_seq",
                    models.PositiveIntegerField(
                        help_text="Shown only during this turn.", null=True
                    ),
                ),
                ("data", models.JSONField(default=dict)),
                (
                    "created_at",
                    models.DateTimeField(db_default=django.db.models.functions.datetime.Now()),
                ),
                ("is_read", models.BooleanField(default=False)),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="matches.match",
                    ),
                ),
                (
                    "sender",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["created_at"], name="notification_age"),
                    models.Index(
                        condition=models.Q(("turn_seq__isnull", False)),
                        fields=["match"],
                        name="notification_turn",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("user", "seq"), name="notification_seq_unique"),
                    models.UniqueConstraint(fields=("user", "key"), name="notification_key_unique"),
                ],
            },
        ),
    ]
