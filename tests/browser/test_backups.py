"""The server goes back to a backup, while the browser still holds later moves."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import Table
from tests.cases import winning_line
from tests.players import PASSWORD
from tests.processes.sites import Site

pytestmark = pytest.mark.slow  # each starts servers of its own

LINE = winning_line("scorpion", 4)


@pytest.fixture
def after_a_restore(visit, tmp_path):
    """Gives the table, and the restored server to start. `later` plays on after the backup."""

    def restore(later, earlier=lambda table: None):
        site = Site(tmp_path / "data", {})
        with site.serving() as server:
            table = visit(base_url=server.url, reduced_motion="reduce").open(moves=LINE[:3])
            earlier(table)
            assert site.run("backup", tmp_path / "backup").returncode == 0
            later(table)
            table.wait_until_saved()
        site.folder.rename(tmp_path / "replaced")
        (tmp_path / "backup").rename(site.folder)
        return table, site.serving(port=server.port)

    return restore


def results(table):
    return [(int(row["deal"]), row["result"], int(row["moves"])) for row in table.records]


def test_an_open_page_plays_on_to_a_clean_win(after_a_restore):
    table, serving = after_a_restore(lambda table: table.play(LINE[3:10]))
    table.play(LINE[10:12])
    with serving:
        table.expect_moves(12)
        assert not table.page.get_by_text("not played").count()
        table.play(LINE[12:])
        table.page.locator(".won[data-address]").wait_for()
        assert results(table) == [(4, "won", len(LINE))]
        assert table.records[0]["clean"] == "yes"


def test_a_page_that_is_opened_again_brings_back_its_line_even_after_undo(after_a_restore):
    table, serving = after_a_restore(lambda table: table.play(["undo", "undo", "deal", "undo"]))
    context = table.page.context
    table.page.close()
    with serving:
        table = Table(context.new_page())
        table.page.goto("/")
        table.expect_moves(1)
        table.button("Redo").click()
        table.expect_moves(2)
        expect(table.button("Reserve used")).to_be_visible()


@pytest.mark.parametrize("first", ["move", "hint", "reload", "new game"])
def test_a_game_begun_after_the_backup_comes_back(after_a_restore, first):
    line = winning_line("scorpion", 28)
    table, serving = after_a_restore(lambda table: table.open(28).play(line[:5]))
    moves = 6 if first == "move" else 5
    with serving:
        if first == "move":
            table.play(line[5:6])
        elif first == "hint":
            table.button("Hint").click()
            expect(table.note).to_contain_text("Hint: ")
        elif first == "reload":
            with table.page.expect_response("**/resume/"):
                table.page.reload()
        else:
            with table.page.expect_response("**/restore/"):
                table.page.keyboard.press("n")
        if first != "new game":
            table.expect_moves(moves)
        assert results(table) == [(4, "playing", 3), (28, "playing", moves)]


def test_a_game_is_offered_again_until_the_server_has_answered(after_a_restore):
    table, serving = after_a_restore(lambda table: table.open(28).play(["deal"]))
    table.page.route("**/restore/", lambda route: route.fulfill(status=503), times=2)
    with serving:
        with table.page.expect_response("**/resume/"):
            table.page.reload()
        assert results(table) == [(4, "playing", 3), (28, "playing", 1)]


def test_a_game_waits_for_a_sign_in_that_the_backup_does_not_know_of(after_a_restore):
    def sign_in(table):
        table.page.goto("/account/sign-in/")
        return table.send_form("Sign in", username="ann", password=PASSWORD)

    def sign_up_and_out(table):
        table.sign_up("ann").page.goto("/account/")
        table.button("Sign out").click()
        expect(table.note).to_contain_text("signed out")

    table, serving = after_a_restore(
        lambda table: sign_in(table).open(28).play(["deal"]), earlier=sign_up_and_out
    )
    with serving:
        with table.page.expect_response("**/restore/"):
            table.page.reload()
        with table.page.expect_response(lambda answer: answer.status == 201):
            sign_in(table)
        assert results(table) == [(4, "playing", 3), (28, "playing", 1)]
