"""The account's pages in a browser: signing out while moves wait, and typing an address."""

from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.browser.table import ACTIONS, PHONE, STORED_GAMES, Table
from tests.cases import winning_line
from tests.players import PASSWORD
from tests.support.servers import free_port, serving

pytestmark = pytest.mark.slow  # they sit out real retries and time-outs

LINE = winning_line("scorpion", 4)


@pytest.fixture
def name():
    return uuid4().hex


@pytest.fixture
def account(visit, name):
    """The Account page, opened before the table played three moves that it could not send."""
    table = visit(PHONE, reduced_motion="reduce").sign_up(name).open()
    account = Table(table.page.context.new_page())
    account.page.goto("/account/")
    table.page.context.route(ACTIONS, lambda route: route.abort())
    table.play(LINE[:3])
    table.expect_shown(3)
    table.page.close()
    return account


def moves_after_signing_in_again(table, name):
    table.page.locator(".scripted #board").wait_for()
    table.page.context.unroute(ACTIONS)
    table.page.goto("/account/sign-in/")
    table.page.locator("[name=username]").fill(name)
    table.page.locator("[name=password]").fill(PASSWORD)
    table.button("Sign in").click()
    table.page.locator("#board").wait_for()
    table.wait_until(f"{STORED_GAMES}.every(({{ waiting }}) => !waiting.length)")
    return [row["moves"] for row in table.records]


def test_signing_out_sends_the_waiting_moves_first(account, name):
    expect(account.page.get_by_text("not saved yet")).to_be_visible()
    account.page.context.unroute(ACTIONS)
    account.button("Sign out").click()
    expect(account.note).to_contain_text("You are signed out.")
    assert account.page.evaluate(f"{STORED_GAMES}.map(({{ game }}) => game.seed)") == [account.seed]
    assert moves_after_signing_in_again(account, name) == ["3"]


def test_if_they_cannot_be_sent_it_asks_and_says_what_would_be_lost(account, name):
    dialog = account.page.get_by_role("dialog")
    account.button("Sign out").click()
    expect(dialog.get_by_role("listitem")).to_have_text(["Scorpion #4: 3 moves"])
    expect(account.button("Stay signed in")).to_be_focused()
    account.page.keyboard.press("Enter")
    expect(dialog).to_be_hidden()

    account.button("Sign out").click()
    account.button("Sign out anyway").click()
    assert moves_after_signing_in_again(account, name) == []


def test_the_sign_out_goes_ahead_when_another_tab_has_sent_the_moves(account, name):
    account.button("Sign out").click()
    expect(account.page.get_by_role("dialog")).to_be_visible()
    account.page.context.unroute(ACTIONS)
    other = account.page.context.new_page()
    with account.page.expect_response("**/sign-out/"):
        other.goto("/", wait_until="commit")
    for page in (account.page, other):  # closing a tab as it reloads can hang the browser's driver
        page.locator(".scripted #board:not([data-seed='4'])").wait_for()
    other.close()
    assert moves_after_signing_in_again(account, name) == ["3"]


def test_a_sign_out_that_could_not_ask_destroys_no_move(account, name):
    account.page.route("**/js/**", lambda route: route.abort())
    account.page.reload()
    account.page.unroute("**/js/**")
    account.button("Sign out").click()
    assert moves_after_signing_in_again(account, name) == ["3"]


def test_the_browser_leaves_an_address_as_it_was_typed(visit, tmp_path):
    mail = {
        "SCORPION_PUBLIC_URL": "http://localhost",
        "SCORPION_EMAIL_URL": f"smtp://127.0.0.1:{free_port()}",
    }
    with serving(tmp_path, settings=mail) as server:
        table = visit(base_url=server.url)
        table.page.goto("/account/sign-up/")
        table.page.locator("[name=email]").press_sequentially("bob\u200b@straße.example")
        table.send_form("Sign up", username="bob", password1=PASSWORD, password2=PASSWORD)
        table.page.goto("/account/email/")
        expect(table.page.locator("[name=email]")).to_have_attribute("value", "bob@straße.example")
