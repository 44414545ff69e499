import django.db.models.deletion
import django.db.models.functions.datetime
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="AuditEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
                (
                    "capacity",
                    models.CharField(choices=[("host", "Host"), ("staff", "Staff")], max_length=20),
                ),
                ("action", models.CharField(max_length=40)),
                ("subject_kind", models.CharField(max_length=20)),
                ("subject_id", models.TextField(blank=True)),
                ("reason", models.CharField(max_length=500)),
                (
                    "details",
                    models.JSONField(
                        default=dict, help_text="Ids and numbers: no names, no cards."
                    ),
                ),
                (
                    "actor",
                    models.ForeignKey(
                        help_text="Null: the command line.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "audit log",
                "indexes": [models.Index(fields=["subject_id", "id"], name="audit_by_subject")],
            },
        ),
    ]
