import django.db.models.deletion
import django.db.models.functions.datetime
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("sessions", "0001_initial"),
        ("solitaire", "0003_carry_over_format_1"),
    ]

    operations = [
        migrations.CreateModel(
            name="DealtGame",
            fields=[
                (
                    "account",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("dealt_at", models.DateTimeField()),
                ("data", models.JSONField()),
            ],
        ),
        migrations.AddField(
            model_name="gamerecord",
            name="played_at",
            field=models.DateTimeField(db_default=django.db.models.functions.datetime.Now()),
        ),
        migrations.AddIndex(
            model_name="gamerecord",
            index=models.Index(
                condition=models.Q(("account__isnull", False)),
                fields=["account", "result", "played_at"],
                name="account_last_played",
            ),
        ),
    ]
