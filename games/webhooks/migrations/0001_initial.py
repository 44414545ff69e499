import uuid

import django.db.models.deletion
import django.db.models.functions.datetime
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("tournaments", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Webhook",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "created_at",
                    models.DateTimeField(db_default=django.db.models.functions.datetime.Now()),
                ),
                ("url", models.TextField()),
                ("events", models.JSONField(help_text="The types that it takes.")),
                ("sealed_secret", models.BinaryField()),
                (
                    "status",
                    models.CharField(
                        choices=[("active", "Active"), ("gone", "Gone"), ("revoked", "Revoked")],
                        default="active",
                        max_length=20,
                    ),
                ),
                (
                    "creator",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tournaments.tournament",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Delivery",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("created_at", models.DateTimeField()),
                (
                    "type",
                    models.CharField(
                        choices=[
                            ("tournament.round_ended", "Round Ended"),
                            ("tournament.round_corrected", "Round Corrected"),
                            ("tournament.ended", "Tournament Ended"),
                        ],
                        max_length=40,
                    ),
                ),
                ("round", models.PositiveSmallIntegerField(help_text="A number.", null=True)),
                (
                    "fingerprint",
                    models.CharField(help_text="Tells an event from its double.", max_length=64),
                ),
                ("body", models.TextField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("pending", "Pending"),
                            ("delivered", "Delivered"),
                            ("failed", "Failed"),
                        ],
                        default="pending",
                        max_length=20,
                    ),
                ),
                ("redeliveries", models.PositiveIntegerField(default=0)),
                ("attempts_left", models.PositiveSmallIntegerField(default=20)),
                (
                    "attempts",
                    models.JSONField(default=list, help_text="The latest, as the API shows them."),
                ),
                (
                    "active_at",
                    models.DateTimeField(
                        db_default=django.db.models.functions.datetime.Now(),
                        help_text="When last queued or tried.",
                    ),
                ),
                (
                    "webhook",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="deliveries",
                        to="webhooks.webhook",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "deliveries",
                "indexes": [
                    models.Index(
                        fields=["webhook", "created_at", "id"], name="delivery_by_webhook"
                    ),
                    models.Index(fields=["active_at"], name="delivery_by_activity"),
                ],
            },
        ),
    ]
