from django.db import migrations


class Migration(migrations.Migration):
    initial = True

    dependencies = [("accounts", "0001_initial")]

    operations = [
        # `search_users`: the names that start alike, in order.
        migrations.RunSQL(
            'CREATE INDEX user_by_name_start ON accounts_user (username_key COLLATE "C")',
            "DROP INDEX user_by_name_start",
        ),
    ]
