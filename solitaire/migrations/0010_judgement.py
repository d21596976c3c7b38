from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("solitaire", "0009_delete_dealt_game"),
    ]

    operations = [
        migrations.AddField(
            model_name="gamerecord",
            name="judgement",
            field=models.CharField(max_length=16, null=True),
        ),
        migrations.AddIndex(
            model_name="gamerecord",
            index=models.Index(
                condition=models.Q(("judgement__isnull", False)),
                fields=["account", "judgement"],
                name="account_judged",
            ),
        ),
        migrations.AddIndex(
            model_name="gamerecord",
            index=models.Index(
                condition=models.Q(("judgement__isnull", False)),
                fields=["guest", "judgement"],
                name="guest_judged",
            ),
        ),
    ]
