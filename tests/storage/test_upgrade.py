"""Rows, cookies and open pages that commit 3906e7b made. Never regenerate the files."""

import json
from datetime import UTC, datetime

import pytest
from django.core.management.color import no_style
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from solitaire.models import Account, GameRecord
from tests.cases import DATA, winning_line
from tests.players import PASSWORD, Player

BROWSERS = json.loads((DATA / "release-3906e7b/browsers.json").read_text())
ROWS = json.loads((DATA / "release-3906e7b/rows.json").read_text())
GUEST, MEMBER = BROWSERS["guest"], BROWSERS["member"]
RELEASED = [("solitaire", "0001_initial"), ("sessions", "0001_initial")]
LINE = winning_line("scorpion", 4)


def as_python(field, value):
    if field.get_internal_type() == "JSONField":
        return json.loads(value)
    if field.get_internal_type() == "DateTimeField" and value:
        return datetime.fromisoformat(value).replace(tzinfo=UTC)
    return value


@pytest.fixture(autouse=True)
def _upgraded(transactional_db, settings):
    settings.SECRET_KEY = BROWSERS["secret_key"]
    settings.PASSWORD_HASHERS = ["solitaire.accounts.hashers.PooledHasher"]
    released = MigrationExecutor(connection).migrate(RELEASED).apps
    models = {model._meta.db_table: model for model in released.get_models()}
    for table, rows in ROWS.items():
        for row in rows:
            fields = models[table]._meta.concrete_fields
            values = {field.attname: as_python(field, row[field.column]) for field in fields}
            models[table](**values).save_base(raw=True)
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), [Account, GameRecord]):
            cursor.execute(statement)
    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())


def browser(saved):
    player = Player()
    player.client.cookies.load(saved["cookies"])
    return player


def from_open_page(player, path, fields, **values):
    return player.seen(player.client.post(path, fields | values, headers={"HX-Request": "true"}))


def test_a_guest_keeps_the_table_the_games_set_aside_and_the_records():
    guest = browser(GUEST)
    rows = [row.rsplit(",", 2) for row in guest.get("/stats/records.csv").html.splitlines()]
    # The one correction: the restarted game's two moves.
    assert [row[0] for row in rows] == [r.replace(",lost,0,", ",lost,2,") for r in GUEST["csv"]]
    assert {row[2] for row in rows[1:]} == {"no"}

    resent = from_open_page(guest, "/undo/", GUEST["fields_before_last_undo"], intent="lost answer")
    assert (resent.outcome, resent.columns) == ("done", GUEST["columns"])
    assert from_open_page(guest, "/redo/", GUEST["fields"]).moves == 4
    page = guest.get("/")
    assert (page.note, page.stats, page.soup.select(".tip")) == ("", ("3", "1", "33%"), [])

    assert list(page.ways_back)[::2] == ["Scorpion #1151", "Scorpion #28"]
    guest.post("/resume/", game=page.ways_back["Scorpion #1151"])
    assert guest.post("/redo/").moves == 1
    assert "Random deal" in guest.post("/new/").text(".caption")
    assert "Helped" in guest.win(28).text(".score")


def test_a_member_stays_signed_in_and_wins_from_the_open_page_but_not_cleanly():
    member = browser(MEMBER)
    page = from_open_page(member, "/move/", MEMBER["fields"], card=LINE[-1][:2])
    assert page.text(".score").startswith("Solved")
    assert "Your friend took" in page.note
    assert "You are signed in as Ann" in member.get("/account/").text()

    laptop = Player()
    assert laptop.sign_in("ann").stats == ("1", "1", "100%")
    laptop.submit("/account/delete/", password=PASSWORD)
    assert "game" not in member.session


def test_links_and_daily_deals_open_and_a_deleted_account_is_gone_from_its_devices():
    visitor = Player()
    assert visitor.get(f"{BROWSERS['replay']}?move=49").board["data-runs"] == "4"
    assert "A friend won this deal" in visitor.get(BROWSERS["shared"]).note
    daily = visitor.get("/daily/?variant=wasp&date=2026-03-01")
    assert daily.deal == ("wasp", BROWSERS["daily_seed"])
    assert daily.board["data-level"]
    assert browser(GUEST).get("/daily/?variant=wasp&date=2026-03-01").moves == 1

    device = browser(BROWSERS["device_of_deleted_account"])
    assert list(device.session) == ["mishap"]
    assert "account was deleted" in device.get("/").note
