"""Every screen in every language, with a win and a reviewed loss.

With SCORPION_TEST_SCREENSHOTS set to a folder, each screen is saved there, with all its words.
"""

import os
import re
import sys
from pathlib import Path

import pytest
from django.conf import settings

from benchmarks.running import serving
from tests.browser.measuring import SHORTEST, at_each_size
from tests.browser.table import DESKTOP, SMALL_PHONE
from tests.browser.tour import tour
from tests.languages import pseudo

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
  for (const each of document.querySelectorAll("[name=description], [property$=title], [property$=description]"))
    words.push(each.content);
  return [...new Set(words.map((text) => text.trim()).filter(Boolean))];
}"""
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


def test_a_longer_language_fits_and_finds_no_word_unmarked(visit, tmp_path):
    with serving(tmp_path, command=[sys.executable, "-m", pseudo.__name__]) as server:
        table = visit(SMALL_PHONE, server.url, locale=pseudo.CODE, reduced_motion="reduce")
        found = []
        for stop in tour(table):
            words = [NOT_WORDS.sub("", text) for text in table.page.evaluate(WORDS)]
            found += [f"{stop}: {text}" for text in words if re.search("[A-Za-z]{2}", text)]
            found += misfits(table, stop, pseudo.CODE, [DESKTOP, SMALL_PHONE], is_strict=False)
    assert not found, "\n".join(found)
