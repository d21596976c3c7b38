"""Adds each player's own game, and indexes for ordering games by when they began."""

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("sessions", "0001_initial"), ("solitaire", "0006_account_preferences")]

    operations = [
        migrations.CreateModel(
            name="OwnGame",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "account",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "guest",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="sessions.session",
                    ),
                ),
                ("key", models.CharField(max_length=32)),
                ("dealt_at", models.DateTimeField()),
                ("by_new_game", models.BooleanField()),
                ("data", models.JSONField()),
            ],
        ),
        # The column stays as it is, so SQLite need not copy the table.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    model_name="gamerecord",
                    name="started_at",
                    field=models.DateTimeField(default=django.utils.timezone.now),
                )
            ]
        ),
        migrations.AddIndex(
            model_name="gamerecord",
            index=models.Index(
                condition=models.Q(("guest__isnull", False)),
                fields=["guest", "result", "played_at"],
                name="guest_last_played",
            ),
        ),
        migrations.AddIndex(
            model_name="gamerecord",
            index=models.Index(
                condition=models.Q(("account__isnull", False)),
                fields=["account", "started_at"],
                name="account_begun",
            ),
        ),
        migrations.AddIndex(
            model_name="gamerecord",
            index=models.Index(
                condition=models.Q(("guest__isnull", False)),
                fields=["guest", "started_at"],
                name="guest_begun",
            ),
        ),
    ]
