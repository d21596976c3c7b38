"""Moves that earlier releases left waiting in the browser."""

import json
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.cases import DATA
from tests.processes.sites import Site
from tests.storage.releases import stored, with_prefix

pytestmark = pytest.mark.slow  # they sit out real retries and time-outs


def former_backlog(table, played, answered=0):
    """As the release before `/play/` stored it, with that many of its actions already played."""
    backlog = json.loads((DATA / "release-c061938/waiting.json").read_text())
    fields = table.page.evaluate("Object.fromEntries(new FormData(document.forms.play))")
    backlog["fields"] = {name: fields[name] for name in backlog["fields"]}
    table.page.goto("/rules/")
    for action in backlog["actions"][:played]:
        table.page.request.post(action["path"], form=fields | action["values"])
    backlog["actions"] = backlog["actions"][answered:]
    backlog["fields"]["state"] = f"{fields['state'].split('.')[0]}.{answered}"
    for name in ("waiting:one", "waiting:other.0"):
        table.page.evaluate(
            "([name, text]) => (localStorage[name] = text)", [name, json.dumps(backlog)]
        )


@pytest.mark.parametrize("played", [0, 1])
@pytest.mark.parametrize("address", ["/", "/?seed=9"])
def test_moves_left_waiting_by_the_release_before_arrive(visit, address, played):
    table = visit().open()
    former_backlog(table, played)
    table.page.goto(address)
    table.wait_until("!Object.keys(localStorage).some((key) => key.startsWith('waiting:'))")
    table.wait_until_saved()
    assert [(row["deal"], row["moves"]) for row in table.records] == [("4", "4")]
    table.page.reload()
    assert table.seed == (4 if address == "/" else 9)


def test_moves_of_the_release_before_arrive_when_its_page_outran_the_reload(visit):
    table = visit().open()
    drawn_early = table.page.request.get("/").text()
    former_backlog(table, played=1, answered=1)
    table.page.route(
        "**/?", lambda route: route.fulfill(body=drawn_early, content_type="text/html")
    )
    table.page.goto("/?")
    table.expect_moves(4)


def test_moves_of_the_release_before_are_counted_if_the_game_has_moved_on(visit):
    table = visit().open()
    token = table.page.locator("#play [name=csrfmiddlewaretoken]").input_value()
    former_backlog(table, played=0)
    table.page.request.post("/deal/", form={"csrfmiddlewaretoken": token})
    table.page.goto("/")
    expect(table.note).to_contain_text("6 moves were not played")


def test_two_games_that_c80ffe6_played_with_no_signal_arrive(visit, tmp_path):
    site, browsers = Site(tmp_path, {}), stored("c80ffe6", "browsers")
    (tmp_path / "secret-key").write_text(browsers["secret_key"])
    for app, migration in (("sessions", "0001"), ("solitaire", "0006")):
        site.run("migrate", app, migration)
    with closing(sqlite3.connect(tmp_path / "scorpion.sqlite3")) as database, database:
        for name, rows in stored("c80ffe6", "rows").items():
            for row in rows:
                columns, blanks = ", ".join(map(json.dumps, row)), ", ".join("?" * len(row))
                database.execute(
                    f"INSERT INTO {name} ({columns}) VALUES ({blanks})", [*row.values()]
                )
    offline = browsers["offline"]

    with site.serving() as server:
        table = visit(base_url=server.url)
        table.page.goto("/rules/")
        prefix = table.page.locator("html").get_attribute("data-cookies")
        table.page.context.add_cookies(
            [
                {"name": name, "value": value, "url": server.url}
                for name, value in with_prefix(offline["cookies"], prefix).items()
            ]
        )
        table.page.evaluate("(stored) => Object.assign(localStorage, stored)", offline["storage"])
        table.page.goto("/")
        table.expect_moves(1)
        table.wait_until_saved()
        assert [(int(row["deal"]), row["result"], row["moves"]) for row in table.records] == [
            (4, "lost", "5"),
            (offline["seed"], "playing", "1"),
        ]
