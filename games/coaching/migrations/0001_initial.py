import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("matches", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Review",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField()),
                ("format", models.PositiveSmallIntegerField(default=1)),
                ("requested_at", models.DateTimeField()),
                (
                    "seq",
                    models.PositiveIntegerField(
                        default=0, help_text="That of the last move replayed."
                    ),
                ),
                (
                    "state",
                    models.JSONField(
                        help_text="After that move. Null at the start and end.", null=True
                    ),
                ),
                (
                    "due_at",
                    models.DateTimeField(
                        help_text="When a worker should go on. Null: ready.", null=True
                    ),
                ),
                (
                    "failures",
                    models.PositiveIntegerField(default=0, help_text="Since the last good slice."),
                ),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="reviews",
                        to="matches.match",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ReviewedTurn",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "review",
                        "seq",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("seq", models.PositiveIntegerField(help_text="That of the turn's first move.")),
                ("round", models.PositiveSmallIntegerField()),
                (
                    "turn",
                    models.PositiveSmallIntegerField(
                        help_text="Among the seat's turns in the round."
                    ),
                ),
                ("decisions", models.JSONField()),
                ("cost", models.FloatField()),
                ("matches_expert", models.BooleanField()),
                ("missed_win", models.BooleanField()),
                (
                    "review",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="turns",
                        to="coaching.review",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="review",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)),
                fields=["due_at"],
                name="review_due_at",
            ),
        ),
        migrations.AddConstraint(
            model_name="review",
            constraint=models.UniqueConstraint(fields=("match", "seat"), name="review_seat_unique"),
        ),
    ]
