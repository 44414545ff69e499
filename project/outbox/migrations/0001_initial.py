import django.db.models.functions.datetime
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Message",
            fields=[
                ("id", models.BigAutoField(primary_key=True, serialize=False)),
                ("topic", models.TextField()),
                ("subscriber", models.TextField()),
                ("payload", models.JSONField()),
                (
                    "outgoing",
                    models.BooleanField(default=False, help_text="For the worker that may wait."),
                ),
                (
                    "created_at",
                    models.DateTimeField(db_default=django.db.models.functions.datetime.Now()),
                ),
                (
                    "due_at",
                    models.DateTimeField(db_default=django.db.models.functions.datetime.Now()),
                ),
                ("attempts", models.PositiveIntegerField(default=0)),
                (
                    "last_error",
                    models.TextField(blank=True, help_text="The class of the last exception."),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["outgoing", "due_at", "id"], name="outbox_message_due")
                ],
            },
        ),
    ]
