"""Fills in when each game was last played, and folds each name as it is now looked up."""

from typing import Any

from django.db import migrations
from django.db.models import F

from ..names import fold_name


def carry_over(apps: Any, schema_editor: Any) -> None:
    apps.get_model("solitaire", "GameRecord").objects.update(played_at=F("started_at"))

    accounts = apps.get_model("solitaire", "Account").objects
    for pk, name, stored in list(
        accounts.order_by("pk").values_list("pk", "username", "folded_name")
    ):
        folded = fold_name(name)
        # An account that would collide keeps its strict form, by which it is still found.
        if folded != stored and not accounts.filter(folded_name=folded).exists():
            accounts.filter(pk=pk).update(folded_name=folded)


class Migration(migrations.Migration):
    dependencies = [("solitaire", "0004_last_played")]
    operations = [migrations.RunPython(carry_over, migrations.RunPython.noop)]
