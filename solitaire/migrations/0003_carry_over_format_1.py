"""Fills the new tables from what format 1 kept only in saves and sessions."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from django.core import signing
from django.db import migrations

SESSION_SALT = "django.contrib.sessions.SessionStore"


def carry_over(apps: Any, schema_editor: Any) -> None:
    games, peeks, sign_ins = (
        apps.get_model("solitaire", name).objects for name in ("GameRecord", "Peek", "SignIn")
    )
    accounts = set(apps.get_model("solitaire", "Account").objects.values_list("id", flat=True))
    sessions = apps.get_model("sessions", "Session").objects
    helped = set(games.filter(helped=True).values_list("account", "guest", "variant", "seed"))

    for key, data in _decoded(sessions):
        account = int(data.get("_auth_user_id", 0)) or None
        if account and account not in accounts:
            sessions.filter(pk=key).update(
                session_data=signing.dumps({"mishap": "account_closed"}, salt=SESSION_SALT)
            )
            continue
        if account:
            sign_ins.create(session_id=key, account_id=account)
        for save in [data.get("game"), *(entry["save"] for entry in data.get("aside", []))]:
            if isinstance(save, dict) and save.get("helped"):
                helped.add((account, None if account else key, save["variant"], save["seed"]))
    for account, guest, variant, seed in helped:
        peeks.create(account_id=account, guest_id=guest, variant=variant, seed=seed)

    # A restarted game was listed with no moves.
    for pk, save in list(games.filter(moves=0).values_list("pk", "data")):
        with suppress(KeyError, TypeError, AttributeError):
            games.filter(pk=pk).update(moves=len(save["moves"].split()))


def _decoded(sessions: Any) -> Iterator[tuple[str, dict[str, Any]]]:
    last = ""
    rows = sessions.order_by("pk").values_list("pk", "session_data")
    while batch := list(rows.filter(pk__gt=last)[:500]):
        for last, text in batch:
            with suppress(signing.BadSignature):
                yield last, signing.loads(text, salt=SESSION_SALT)


class Migration(migrations.Migration):
    dependencies = [("solitaire", "0002_levels_peeks_and_sign_ins")]
    operations = [migrations.RunPython(carry_over, migrations.RunPython.noop)]
