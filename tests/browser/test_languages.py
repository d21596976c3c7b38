"""Every screen in every language, with a win and a reviewed loss.

With SCORPION_TEST_SCREENSHOTS set to a folder, each screen is saved there, with all its words.
"""

import os
import re
import sys
from pathlib import Path

import pytest
from django.conf import settings
from django.utils import translation
from playwright.sync_api import expect

from solitaire.display.card_names import aloud
from tests.browser.measuring import SHORTEST, at_each_size
from tests.browser.table import DESKTOP, SMALL_PHONE
from tests.browser.tour import tour
from tests.languages import pseudo
from tests.support.servers import serving

pytestmark = pytest.mark.slow

SCREENSHOTS = os.environ.get("SCORPION_TEST_SCREENSHOTS")
NARROWEST_BARS = [(700, 800), (992, 700), (1280, 700)]  # at which the toolbar gains controls
MISFITS = Path(__file__).with_name("misfits.js").read_text()
WORDS = """() => {
  const walker = document.createTreeWalker(document.documentElement, NodeFilter.SHOW_TEXT);
  const words = [];
  while (walker.nextNode())
    if (!walker.currentNode.parentNode.closest("option[lang]")) words.push(walker.currentNode.data);
  for (const name of ["aria-label", "title", "data-spoken", "data-line", "data-copied"])
    for (const each of document.querySelectorAll(`[${name}]`)) words.push(each.getAttribute(name));
  const previews = "[name=description], [property$=title], [property$=description]";
  for (const each of document.querySelectorAll(previews)) words.push(each.content);
  return [...new Set(words.map((text) => text.trim()).filter(Boolean))];
}"""
SPARES = "Object.values(JSON.parse(localStorage['scorpion:/:spares:scorpion']))[0]"
OFFLINE = "No connection. Play on: your moves will be sent when it returns."
NOT_WORDS = re.compile(r"http\S+|scorpion|wasp2?|easy|mice")  # a link, and what it may name


def misfits(table, stop, language, sizes, *, is_strict):
    found = []
    for size in at_each_size(table.page, sizes):
        faults = table.page.evaluate(MISFITS, is_strict and size in (SMALL_PHONE, DESKTOP))
        found += [f"{stop} at {size}: {fault}" for fault in faults]
        if SCREENSHOTS and size in (SMALL_PHONE, DESKTOP):
            path = Path(SCREENSHOTS, language, f"{stop}-{size[0]}.png")
            table.page.screenshot(path=path, full_page=table.page.locator(".paper").count() > 0)
            path.with_name(f"{stop}.txt").write_text("\n".join(table.page.evaluate(WORDS)))
    return found


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_nothing_is_cut_off(visit, language):
    table = visit(SMALL_PHONE, locale=language, reduced_motion="reduce")
    sizes, found = [DESKTOP, *NARROWEST_BARS, SHORTEST, SMALL_PHONE], []
    for stop in tour(table):
        assert table.page.locator("html").get_attribute("lang") == language
        found += misfits(table, stop, language, sizes, is_strict=True)
    assert not found, "\n".join(found)


def test_nothing_is_cut_off_in_large_print(visit, site):
    table = visit(SMALL_PHONE, locale="ru", reduced_motion="reduce").prefer(site, "large-print:on")
    sizes, found = [DESKTOP, *NARROWEST_BARS, SHORTEST, SMALL_PHONE], []
    for stop in tour(table):
        found += misfits(table, stop, "ru-large", sizes, is_strict=True)
    assert not found, "\n".join(found)


def test_a_longer_language_fits_and_finds_no_word_unmarked(visit, tmp_path):
    with serving(tmp_path, command=[sys.executable, "-m", pseudo.__name__]) as server:
        table = visit(SMALL_PHONE, server.url, locale=pseudo.CODE, reduced_motion="reduce")
        found = []
        for stop in tour(table):
            words = [NOT_WORDS.sub("", text) for text in table.page.evaluate(WORDS)]
            found += [f"{stop}: {text}" for text in words if re.search("[A-Za-z]{2}", text)]
            found += misfits(table, stop, pseudo.CODE, [DESKTOP, SMALL_PHONE], is_strict=False)
    assert not found, "\n".join(found)


def russian(english, **blanks):
    with translation.override("ru"):
        return aloud(translation.gettext(english).format(**blanks))


def test_with_no_signal_the_page_reopens_and_speaks_in_the_language_last_chosen(visit):
    table = visit(service_workers="allow", reduced_motion="reduce").open()
    page = table.page
    table.play(["2C-2"])
    table.wait_until_ready_for_offline()
    choose_language(page, "ru")
    table.wait_until("caches.keys().then((names) => names.length === 1 && /\\.ru\\./.test(names))")
    table.wait_until(f"{SPARES}.length === 5 && {SPARES}.every((it) => it.includes('lang=\"ru\"'))")

    page.context.set_offline(True)
    page.reload()
    table.play(["TC-1"])
    moved = russian("Moved {card} to column {column}.", card="10♣", column=1)
    expect(page.locator("#announcer")).to_have_text(re.compile(f"{moved}|{russian(OFFLINE)}"))
    page.keyboard.press("n")
    table.wait_until("document.querySelector('#board').dataset.seed !== '4'")
    assert not re.search("[A-Za-z]{3}", page.locator("main").inner_text())
    page.goto("/rules/")
    expect(page.locator("h1")).to_have_text(russian("How to play Scorpion solitaire"))


def test_an_open_table_follows_a_language_chosen_in_another_tab(visit):
    table = visit().open(moves=["2C-2"])
    choose_language(table.page.context.new_page(), "ru")
    expect(table.page.locator("#menu-button")).to_have_text(russian("Menu"))
    table.expect_in("2C", 2)


def test_a_language_chosen_elsewhere_comes_whole_once_the_note_has_been_read(visit, site):
    table = visit().allow_ticks().open()
    table.prefer(site, "ru")
    table.button("Hint").click()
    expect(table.note).to_contain_text("Hint: ")
    table.tick()
    expect(table.note).to_be_visible()
    table.play(["2C-2"])
    expect(table.page.locator("#menu-button")).to_have_text(russian("Menu"))
    table.expect_in("2C", 2)


def choose_language(page, code):
    page.goto("/settings/")
    page.locator("#language").select_option(code)
    page.locator("form .primary").click()
    page.locator(f"[lang={code}].scripted").wait_for()
