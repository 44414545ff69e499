import uuid

import django.db.models.deletion
import django.db.models.functions.datetime
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("matches", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "number",
                    models.PositiveIntegerField(
                        help_text="Counts from 1, in the order of arrival."
                    ),
                ),
                ("created_at", models.DateTimeField()),
                (
                    "admitted_at",
                    models.DateTimeField(help_text="Orders the waiting list.", null=True),
                ),
                ("bot", models.CharField(blank=True, help_text="A level.", max_length=20)),
                ("name", models.CharField(blank=True, help_text="As imported.", max_length=100)),
                (
                    "email",
                    models.EmailField(
                        blank=True, help_text="As imported. Only hosts see it.", max_length=254
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("invited", "Invited"),
                            ("declined", "Declined"),
                            ("waiting", "Waiting"),
                            ("entered", "Entered"),
                            ("withdrawn", "Withdrawn"),
                            ("no_show", "No Show"),
                            ("disqualified", "Disqualified"),
                        ],
                        max_length=20,
                    ),
                ),
                ("checked_in", models.BooleanField(default=False)),
                (
                    "seed",
                    models.PositiveIntegerField(
                        help_text="1 is the top. Null until paired.", null=True
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entries",
            },
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                (
                    "is_decider",
                    models.BooleanField(default=False, help_text="Breaks the round before's ties."),
                ),
                ("started_at", models.DateTimeField()),
                ("deadline", models.DateTimeField(help_text="In service time.", null=True)),
                (
                    "paused_left",
                    models.DurationField(help_text="Replaces the deadline in a pause.", null=True),
                ),
                ("ended_at", models.DateTimeField(null=True)),
                (
                    "is_reopened",
                    models.BooleanField(
                        default=False, help_text="For a replay, after it had ended."
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Claim",
            fields=[
                (
                    "entry",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="tournaments.entry",
                    ),
                ),
                ("code", models.CharField(max_length=40, unique=True)),
            ],
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                (
                    "settled_by",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("play", "Play"),
                            ("score", "Score"),
                            ("bye", "Bye"),
                            ("walkover", "Walkover"),
                            ("host", "Host"),
                            ("void", "Void"),
                        ],
                        help_text="Blank while open.",
                        max_length=20,
                    ),
                ),
                (
                    "is_out_of_time",
                    models.BooleanField(default=False, help_text="The limit stopped its match."),
                ),
                (
                    "spoilt",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="Matches that gave no result."
                    ),
                ),
                (
                    "match",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="matches.match",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tables",
                        to="tournaments.round",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="TableSeat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "number",
                    models.PositiveSmallIntegerField(help_text="The seat in the table's match."),
                ),
                (
                    "place",
                    models.PositiveSmallIntegerField(
                        help_text="Null while the table is open.", null=True
                    ),
                ),
                ("score", models.IntegerField(null=True)),
                (
                    "forfeited",
                    models.BooleanField(
                        default=False, help_text="Earns nothing, and can't advance."
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to="tournaments.entry",
                    ),
                ),
                (
                    "roll_call",
                    models.OneToOneField(
                        help_text="A match against a bot, in which one move shows that the player is there.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="matches.match",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to="tournaments.table",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Tournament",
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
                ("name", models.CharField(max_length=100)),
                ("description", models.TextField(blank=True)),
                (
                    "visibility",
                    models.CharField(
                        choices=[("private", "Private"), ("public", "Public")], max_length=20
                    ),
                ),
                (
                    "invite_code",
                    models.CharField(blank=True, help_text="Lets its holder enter.", max_length=40),
                ),
                (
                    "share_code",
                    models.CharField(blank=True, help_text="Lets its holder look.", max_length=40),
                ),
                ("format", models.CharField(max_length=20)),
                ("table_size", models.PositiveSmallIntegerField()),
                (
                    "advancing",
                    models.PositiveSmallIntegerField(default=1, help_text="From a knockout table."),
                ),
                (
                    "rounds",
                    models.PositiveSmallIntegerField(
                        help_text="Of a Swiss. Null: by its size.", null=True
                    ),
                ),
                ("seeding", models.CharField(help_text="`rating` or `lot`.", max_length=20)),
                ("lot", models.BigIntegerField(help_text="Seeds every draw of lots.")),
                ("variant", models.CharField(max_length=20)),
                (
                    "rules",
                    models.JSONField(
                        help_text="Overrides, as some defaults depend on a table's size."
                    ),
                ),
                ("turn_seconds", models.PositiveIntegerField()),
                ("on_timeout", models.CharField(max_length=20)),
                (
                    "rated",
                    models.BooleanField(help_text="Null: each table is, if it can be.", null=True),
                ),
                ("holidays", models.BooleanField(default=False)),
                (
                    "round_seconds",
                    models.PositiveIntegerField(help_text="Null: no time limit.", null=True),
                ),
                ("max_entrants", models.PositiveIntegerField(null=True)),
                ("late_entry", models.BooleanField(default=False)),
                ("registration_opens_at", models.DateTimeField(null=True)),
                ("registration_closes_at", models.DateTimeField(null=True)),
                (
                    "check_in",
                    models.BooleanField(
                        default=False, help_text="Only those who check in are paired."
                    ),
                ),
                ("check_in_opens_at", models.DateTimeField(null=True)),
                (
                    "starts_at",
                    models.DateTimeField(help_text="Null: when a host starts it.", null=True),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("registration", "Registration"),
                            ("running", "Running"),
                            ("finished", "Finished"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="registration",
                        max_length=20,
                    ),
                ),
                ("paused_at", models.DateTimeField(null=True)),
                ("started_at", models.DateTimeField(null=True)),
                ("ended_at", models.DateTimeField(null=True)),
                (
                    "due_at",
                    models.DateTimeField(
                        help_text="When a worker should next look at it.", null=True
                    ),
                ),
                (
                    "failures",
                    models.PositiveIntegerField(default=0, help_text="Of workers, in a row."),
                ),
                (
                    "co_hosts",
                    models.ManyToManyField(related_name="co_hosted", to=settings.AUTH_USER_MODEL),
                ),
                (
                    "organiser",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="organised",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="round",
            name="tournament",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                to="tournaments.tournament",
            ),
        ),
        migrations.AddField(
            model_name="entry",
            name="tournament",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="entries",
                to="tournaments.tournament",
            ),
        ),
        migrations.CreateModel(
            name="Announcement",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("at", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
                ("text", models.CharField(max_length=1000)),
                (
                    "tournament",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tournaments.tournament",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(
                condition=models.Q(("settled_by", "")),
                fields=["round", "number"],
                name="table_open",
            ),
        ),
        migrations.AddConstraint(
            model_name="table",
            constraint=models.UniqueConstraint(
                fields=("round", "number"), name="table_number_unique"
            ),
        ),
        migrations.AddConstraint(
            model_name="tableseat",
            constraint=models.UniqueConstraint(
                fields=("table", "number"), name="table_seat_unique"
            ),
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)),
                fields=["due_at"],
                name="tournament_due",
            ),
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(fields=["created_at", "id"], name="tournament_by_age"),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(
                fields=("tournament", "number"), name="round_number_unique"
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                fields=["tournament", "status", "admitted_at"], name="entry_by_status"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                fields=("tournament", "number"), name="entry_number_unique"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                fields=("user", "tournament"), name="entry_user_unique"
            ),
        ),
        migrations.AddIndex(
            model_name="announcement",
            index=models.Index(fields=["tournament", "at", "id"], name="announcement_by_age"),
        ),
    ]
