from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="IdempotencyRecord",
            fields=[
                (
                    "key",
                    models.BinaryField(
                        help_text="HMAC of the user and their key.",
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("request", models.BinaryField(help_text="HMAC of the request.")),
                (
                    "answer",
                    models.BinaryField(help_text="Encrypted, as it may hold a hand or a token."),
                ),
                ("expires_at", models.DateTimeField()),
            ],
            options={
                "indexes": [models.Index(fields=["expires_at"], name="idempotency_expiry")],
            },
        ),
        migrations.CreateModel(
            name="RateCounter",
            fields=[
                (
                    "key",
                    models.BinaryField(
                        help_text="HMAC of the limit and the caller.",
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("spent", models.PositiveIntegerField()),
                ("expires_at", models.DateTimeField()),
            ],
            options={
                "indexes": [models.Index(fields=["expires_at"], name="rate_counter_expiry")],
            },
        ),
    ]
