"""Gives each player an own game: the last that was dealt them, if it is still to be finished."""

from typing import Any

from django.db import migrations
from django.db.models import Max


def carry_over(apps: Any, schema_editor: Any) -> None:
    games, dealt_games, own_games = (
        apps.get_model("solitaire", name).objects for name in ("GameRecord", "DealtGame", "OwnGame")
    )
    for dealt in dealt_games.iterator():
        # A typed number is now a side trip, unless it has no row to be found in.
        key = dealt.data.get("key") if isinstance(dealt.data, dict) else None
        if key and not games.filter(key=key, origin="chosen").exists():
            columns = {"dealt_at": dealt.dealt_at, "by_new_game": True, "data": dealt.data}
            own_games.create(account_id=dealt.account_id, key=key, **columns)

    picked_by_dealer = games.exclude(origin="chosen").filter(day=None)
    last_ids = picked_by_dealer.values("account", "guest").annotate(last=Max("id")).values("last")
    for row in games.filter(id__in=last_ids, result="playing").iterator():
        owner = {"account_id": row.account_id, "guest_id": row.guest_id}
        if not own_games.filter(**owner, dealt_at__gt=row.started_at).exists():
            columns = {"dealt_at": row.started_at, "by_new_game": False, "data": row.data}
            own_games.update_or_create(**owner, defaults={"key": row.key, **columns})


class Migration(migrations.Migration):
    dependencies = [("solitaire", "0007_own_game")]
    operations = [migrations.RunPython(carry_over, migrations.RunPython.noop)]
