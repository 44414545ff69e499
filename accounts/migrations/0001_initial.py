import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="SetupLink",
            fields=[
                (
                    "digest",
                    models.BinaryField(
                        help_text="SHA-256 of the secret.", primary_key=True, serialize=False
                    ),
                ),
                (
                    "is_for_first",
                    models.BooleanField(
                        help_text="Printed unasked, so void once there is an admin."
                    ),
                ),
                ("expires_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="User",
            fields=[
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("username", models.CharField(max_length=40)),
                ("email", models.EmailField(blank=True, max_length=254)),
                (
                    "email_verified",
                    models.BooleanField(default=False, help_text="Has read mail sent to `email`."),
                ),
                ("username_key", models.TextField(editable=False)),
                ("email_key", models.TextField(blank=True, editable=False)),
                (
                    "is_guest",
                    models.BooleanField(default=False, help_text="Has a token but no password."),
                ),
                ("is_active", models.BooleanField(default=True, help_text="May sign in.")),
                (
                    "role",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("viewer", "Viewer"),
                            ("moderator", "Moderator"),
                            ("admin", "Admin"),
                        ],
                        help_text="Blank: a player.",
                        max_length=20,
                    ),
                ),
                (
                    "may_reveal",
                    models.BooleanField(default=False, help_text="Live hands, with a reason."),
                ),
                (
                    "is_demo",
                    models.BooleanField(default=False, help_text="Made by the `demo` command."),
                ),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, editable=False),
                ),
                ("closed_at", models.DateTimeField(blank=True, editable=False, null=True)),
            ],
            options={
                "indexes": [
                    models.Index(fields=["created_at"], name="user_by_age"),
                    models.Index(
                        condition=models.Q(("closed_at", None), ("is_guest", True)),
                        fields=["created_at"],
                        name="user_open_guests",
                    ),
                    models.Index(
                        condition=models.Q(("role", ""), _negated=True),
                        fields=["role"],
                        name="user_staff",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("username_key",), name="user_username_key_unique"
                    ),
                    models.UniqueConstraint(fields=("username",), name="user_username_unique"),
                    models.UniqueConstraint(
                        condition=models.Q(("email_key", ""), _negated=True),
                        fields=("email_key",),
                        name="user_email_unique",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="MailedToken",
            fields=[
                (
                    "digest",
                    models.BinaryField(
                        help_text="SHA-256 of the secret.", primary_key=True, serialize=False
                    ),
                ),
                (
                    "purpose",
                    models.CharField(
                        choices=[("verify", "Verify"), ("reset", "Reset")], max_length=20
                    ),
                ),
                ("expires_at", models.DateTimeField()),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="mailed_tokens",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Token",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("digest", models.BinaryField(help_text="SHA-256 of the secret.")),
                ("device", models.CharField(blank=True, max_length=100)),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, editable=False),
                ),
                (
                    "last_used_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, help_text="To within a few minutes."
                    ),
                ),
                ("passed_second_factor", models.BooleanField(default=False)),
                (
                    "session_ends_at",
                    models.DateTimeField(blank=True, help_text="In the dashboard.", null=True),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tokens",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("session_ends_at__isnull", False)),
                        fields=["session_ends_at"],
                        name="token_sessions",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("digest",), name="token_digest_unique")
                ],
            },
        ),
    ]
