"""One account on two devices, of which the phone has been without a signal."""

from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.browser.table import ACTIONS, PHONE, STORED_GAMES
from tests.cases import winning_line
from tests.players import PASSWORD

LINE = winning_line("scorpion", 4)
DAILY = "/daily/?variant=scorpion&date=2026-03-01"


@pytest.fixture
def name():
    return uuid4().hex


@pytest.fixture
def desktop(visit, name):
    return visit(reduced_motion="reduce").sign_up(name)


@pytest.fixture
def phone(visit, desktop, name):
    phone = visit(PHONE, reduced_motion="reduce")
    phone.page.goto("/account/sign-in/")
    return phone.send_form("Sign in", username=name, password=PASSWORD)


def lose_signal(table):
    table.page.context.route(ACTIONS, lambda route: route.abort())


def come_back_at(table, address):
    table.page.goto("/rules/")
    table.page.context.unroute(ACTIONS)
    table.page.goto(address)


def take_a_spare(table):
    left = table.seed
    table.use_menu("New game")
    expect(table.page.locator("#board")).not_to_have_attribute("data-seed", str(left))


@pytest.mark.parametrize("before", [LINE[:2], LINE], ids=["left", "won"])
def test_a_link_opened_after_a_game_with_no_signal_leads_back_to_that_game(visit, before):
    table = visit(PHONE, reduced_motion="reduce").open()
    table.play(before[:1])
    table.wait_for_spares()
    lose_signal(table)
    table.play(before[1:])
    if before == LINE:
        table.page.locator("#won-new").click()
        table.expect_shown(0)
    else:
        take_a_spare(table)
    table.play(["deal"])
    spare = table.seed

    come_back_at(table, "/?seed=9")
    expect(table.page.locator("#in-progress button")).to_have_text([f"Back to Scorpion #{spare}"])
    expect(table.page.locator("#offer")).to_have_count(0)
    table.button("Back to your game").click()
    expect(table.page.locator("#board")).to_have_attribute("data-seed", str(spare))
    table.expect_moves(1)


def test_a_phone_that_reopens_with_older_moves_sends_them_and_shows_the_newer_game(desktop, phone):
    phone.open(4)
    lose_signal(phone)
    phone.play(LINE[:2])
    desktop.open(9).play(["deal"])
    desktop.expect_moves(1)

    come_back_at(phone, "/")
    phone.wait_until(f"{STORED_GAMES}.every(({{ waiting }}) => !waiting.length)")
    expect(phone.page.locator("#board")).to_have_attribute("data-seed", "9")
    assert [(row["deal"], row["moves"]) for row in phone.records] == [("4", "2"), ("9", "1")]


def test_a_daily_that_is_open_on_both_is_recorded_once_and_the_phone_is_told(desktop, phone):
    for table in (phone, desktop):
        table.page.goto(DAILY)
    desktop.play(["deal", "undo", "redo"])
    desktop.wait_until_saved()
    phone.play(["deal", "undo"])

    expect(phone.note).to_contain_text("moved on")
    phone.expect_moves(1)
    phone.wait_until(f"{STORED_GAMES}.every(({{ waiting }}) => !waiting.length)")
    assert len(phone.records) == 1


@pytest.mark.parametrize("address", ["/", "/?seed=4"])
def test_new_game_with_no_signal_spares_a_game_with_as_many_moves_elsewhere(
    desktop, phone, address
):
    phone.open(4).play(LINE[:1])
    phone.wait_for_spares()
    lose_signal(phone)
    phone.play(["deal"])
    take_a_spare(phone)
    desktop.page.goto("/")
    desktop.play(LINE[1:2])
    desktop.expect_moves(2)

    come_back_at(phone, address)
    phone.wait_until(f"{STORED_GAMES}.every(({{ isDue }}) => !isDue)")
    assert [(row["result"], row["moves"]) for row in phone.records] == [("playing", "2")]
