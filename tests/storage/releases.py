"""A database as a release left it, brought up to date."""

import json
import re
from datetime import UTC, datetime

from django.core.management.color import no_style
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from solitaire.models import Account, DailyDeal, GameRecord
from tests.cases import DATA
from tests.players import HTMX, Player


def stored(commit, name):
    return json.loads((DATA / f"release-{commit}/{name}.json").read_text())


def upgrade_from(commit, migration, rows=None):
    """Loads the release's rows, or those given, into its tables, and migrates."""
    released = [("solitaire", migration), ("sessions", "0001_initial")]
    apps = MigrationExecutor(connection).migrate(released).apps
    models = {model._meta.db_table: model for model in apps.get_models()}
    for table, its_rows in (rows or stored(commit, "rows")).items():
        for row in its_rows:
            fields = models[table]._meta.concrete_fields
            values = {field.attname: _as_python(field, row[field.column]) for field in fields}
            models[table](**values).save_base(raw=True)
    with connection.cursor() as cursor:
        for sql in connection.ops.sequence_reset_sql(no_style(), [Account, DailyDeal, GameRecord]):
            cursor.execute(sql)
    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())


def browser(saved):
    player = Player()
    player.client.cookies.load(saved["cookies"])
    return player


def with_prefix(cookies, prefix):
    """The prefix follows from the database's path, which is not the one that the release had."""
    return {re.sub("^scorpion_.{8}_", prefix, name): value for name, value in cookies.items()}


def from_open_page(player, path, fields, **values):
    return player.seen(player.client.post(path, fields | values, headers=HTMX))


def _as_python(field, value):
    if field.get_internal_type() == "JSONField":
        return json.loads(value)
    if field.get_internal_type() == "DateTimeField" and value:
        return datetime.fromisoformat(value).replace(tzinfo=UTC)
    return value
