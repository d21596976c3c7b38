"""Settings are kept as soon as they are changed."""

from uuid import uuid4

import pytest
from playwright.sync_api import expect

from solitaire.display.preferences import SWITCHES
from tests.browser.table import PHONE
from tests.players import PASSWORD
from tests.support.browsers import delay_requests


def settings_of(table):
    table.page.goto("/settings/")
    return table.page


def is_save(response):
    return response.request.method == "POST"


def switches_on(page):
    classes = page.locator("html").get_attribute("class").split()
    return [name for name in SWITCHES if name in classes]


def expect_look(page, classes):
    expect(page.locator("#board")).to_be_visible()
    expect(page.locator("html")).to_contain_class(f"{classes} scripted")
    assert switches_on(page) == [name for name in classes.split() if name in SWITCHES]


def test_changes_made_just_before_leaving_show_on_the_next_page(visit):
    page = settings_of(visit(PHONE))
    delay_requests(page, 300)
    for name in ("large-print", "sound", "four-colour", "sound"):
        page.locator(f"#{name}").click()
    page.get_by_role("link", name="Account").click()
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
    expect(page.locator("html")).to_contain_class("four-colour")
    assert switches_on(page) == ["large-print", "four-colour"]


def test_changes_outlast_a_page_that_is_left_by_other_means(visit):
    table = visit()
    page = settings_of(table)
    page.evaluate("['large-print', 'sound'].forEach((id) => document.getElementById(id).click())")
    page.goto("/rules/")
    table.wait_until("(async () => /print sound/.test(await (await fetch('/rules/')).text()))()")


def test_a_new_language_shows_at_once_and_keeps_the_focus(visit):
    page = settings_of(visit())
    page.locator("#language").focus()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowDown")
    expect(page.get_by_role("heading", name="Einstellungen")).to_be_visible()
    expect(page.locator("html")).to_have_attribute("lang", "de")
    expect(page.locator("#language")).to_be_focused()
    page.locator("#large-print").click()
    page.locator("form .primary").click()
    expect_look(page, "system large-print")


@pytest.mark.slow
def test_a_change_that_cannot_be_sent_is_mentioned_and_goes_when_it_can(visit):
    page = settings_of(visit(PHONE))
    page.context.set_offline(True)
    page.locator("#large-print").click()
    expect(page.get_by_role("alert")).to_contain_text("not saved yet")
    expect(page.get_by_role("alert")).to_be_in_viewport()
    page.context.set_offline(False)
    expect(page.get_by_role("alert")).to_be_hidden()
    page.goto("/")
    expect_look(page, "system large-print")


@pytest.mark.slow
@pytest.mark.parametrize("has_script", [True, False], ids=["script", "forms"])
def test_a_page_left_open_does_not_undo_what_another_device_has_changed(visit, has_script):
    name = uuid4().hex
    laptop = settings_of(visit(java_script_enabled=has_script).sign_up(name))
    if has_script:
        with laptop.expect_response(is_save):
            laptop.locator("[value=light]").check()
    phone = visit(PHONE)
    phone.page.goto("/account/sign-in/")
    phone = settings_of(phone.send_form("Sign in", username=name, password=PASSWORD))
    phone.locator("[value=dark]").check()
    phone.locator("#large-print").click()
    phone.locator("form .primary").click()
    expect_look(phone, "dark large-print")

    laptop.locator("#hide-clock").click()
    laptop.locator("nav").get_by_role("button", name="Play").click()
    laptop.locator("#board").wait_for()

    phone.reload()
    expect_look(phone, "dark large-print hide-clock")


@pytest.mark.slow
def test_a_page_from_before_signing_up_says_that_it_is_not_the_accounts(visit):
    table = visit()
    page = settings_of(table)
    table.page = page.context.new_page()
    table.sign_up(uuid4().hex)
    page.locator("#large-print").click()
    expect(page.get_by_role("heading", name="Nothing was changed")).to_be_visible()
    table.page.reload()
    expect_look(table.page, "system")


@pytest.mark.slow
@pytest.mark.parametrize("next_page", ["/", "/settings/"])
def test_a_change_that_was_left_behind_unsent_goes_from_the_next_page(visit, next_page):
    page = settings_of(visit(PHONE).open())
    # Going offline would not stop the request that leaves with the page.
    page.evaluate("void (window.fetch = () => Promise.reject(new TypeError()))")
    page.locator("#large-print").click()
    expect(page.get_by_role("alert")).to_be_visible()
    page.goto(next_page)
    expect(page.locator("html")).to_contain_class("large-print")
    assert page.evaluate("localStorage['scorpion:/:settings']") is None


@pytest.mark.slow
def test_a_table_that_was_drawn_before_a_change_was_saved_catches_up_once(visit):
    table = visit(PHONE).allow_ticks().open(moves=["deal"])
    loads = []
    table.page.on("load", lambda page: loads.append(page.url))
    other = table.page.context.new_page()
    other.goto("/settings/")
    other.locator("#large-print").click()
    expect_look(table.page, "system large-print")
    table.page.wait_for_load_state()
    table.tick()
    table.expect_moves(1)
    assert len(loads) == 1
