"""WebKit and Firefox 102 under Selenium: `pytest -m other_browsers`, after `.ci/browser-tools`."""

import os
import re
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.table import PATIENCE_MS
from tests.cases import winning_line
from tests.support.servers import free_port, serving

pytestmark = pytest.mark.other_browsers

FIREFOX = Path(os.environ.get("SCORPION_TEST_FIREFOX", "/opt/firefox102"))
LINE = winning_line("scorpion", 4)
SHORT_GAME = 9  # the last moves of the line, which turn a card and finish runs

PLAY_UNSEEN = """
const [moves, done] = arguments;
const { csrfmiddlewaretoken } = Object.fromEntries(new FormData(document.forms.play));
(async () => {
  for (const move of moves) {
    const body = new URLSearchParams({ csrfmiddlewaretoken, card: move.slice(0, 2), to: move[3] });
    const headers = { "HX-Request": "true" };
    await fetch(move === "deal" ? "/deal/" : "/move/", { method: "POST", body, headers });
  }
})().then(done);"""

# Each piece of text that shows, with its colour and the backgrounds behind it, nearest first.
COLOURS = """
const behind = (box) =>
  box ? [getComputedStyle(box).backgroundColor, ...behind(box.parentElement)] : [];
return [...document.querySelectorAll(arguments[0])]
  .filter((text) => text.getClientRects().length)
  .map((text) => [text.textContent.trim(), getComputedStyle(text).color, behind(text)]);"""
TEXTS = ".face b, .stats li, .caption b, .controls :enabled, select, .note p, .button, .item, h2"


@contextmanager
def virtual_screen():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1100x800x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextmanager
def webkit():
    programs = sorted(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"))
    if not (programs and shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        pytest.skip("WebKit's driver or Xvfb is missing. `.ci/browser-tools` installs them.")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(programs[-1])
    options.add_argument("--automation")
    with virtual_screen() as display:
        env = {**os.environ, "DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=env)
        with webdriver.WebKitGTK(options=options, service=service) as driver:
            yield driver


@contextmanager
def firefox_102():
    if not FIREFOX.is_dir():
        pytest.skip("Firefox 102 is missing. `.ci/browser-tools` installs it.")
    options = webdriver.FirefoxOptions()
    options.binary_location = str(FIREFOX / "bin/FirefoxApp/firefox")
    options.add_argument("-headless")
    service = webdriver.FirefoxService(str(FIREFOX / "bin/geckodriver"))
    with webdriver.Firefox(options=options, service=service) as driver:
        assert driver.capabilities["browserVersion"].startswith("102.")
        yield driver


@pytest.fixture(scope="module", params=[webkit, firefox_102])
def driver(request):
    with request.param() as driver:
        driver.set_window_size(1024, 700)
        yield driver


class Table:
    def __init__(self, driver, site):
        self.driver, self.site = driver, site

    def open(self, address="/?seed=4&variant=scorpion"):
        self.driver.get(self.site + address)
        self.wait_for("document.documentElement.matches('.scripted')")
        self.driver.execute_script("window.isSamePage = true")
        return self

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def wait_for(self, condition):
        wait = WebDriverWait(self.driver, PATIENCE_MS / 1000, poll_frequency=0.05)
        wait.until(lambda driver: driver.execute_script(f"return !!({condition})"), condition)

    def expect_moves(self, count):
        self.wait_for(
            f"document.querySelector('[data-live=moves]').textContent === 'Moves {count}'"
            f" && JSON.parse(document.querySelector('#board').dataset.saved).cursor === {count}"
            " && !document.querySelector('.gliding') && isSamePage"
        )

    def actions(self):
        return ActionChains(self.driver, duration=0)

    def click(self, selector):
        self.find(selector).click()

    def press(self, *keys):
        self.actions().send_keys(*keys).perform()

    def drag(self, code, to):
        held = self.actions().click_and_hold(self.find(f"[data-card='{code}']"))
        column = self.find(f"[data-column='{to}'] > :last-child")
        held.move_by_offset(15, 3).move_to_element(column).release().perform()

    def poor_contrasts(self):
        texts = self.driver.execute_script(COLOURS, TEXTS)
        assert len(texts) > 8
        return [(text, ink) for text, ink, behind in texts if contrast(ink, behind) < 4.5]


@pytest.fixture
def table(driver, site):
    driver.get(f"{site}/rules/")
    driver.delete_all_cookies()
    driver.execute_script("localStorage.clear()")
    return Table(driver, site)


def flattened(layers):
    """The colour seen through CSS colours, nearest first, on a white page."""
    seen = [1.0] * 3
    for layer in reversed(layers):
        red, green, blue, alpha = [*map(float, re.findall(r"[\d.]+", layer)), 1][:4]
        own = (red / 255, green / 255, blue / 255)
        seen = [new * alpha + old * (1 - alpha) for new, old in zip(own, seen, strict=True)]
    return seen


def luminance(colour):
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(ink, behind):
    dark, light = sorted(luminance(flattened(layers)) for layers in ([ink, *behind], behind))
    return (light + 0.05) / (dark + 0.05)


def test_a_game_is_won_by_click_drag_and_key(table):
    table.open().driver.execute_async_script(PLAY_UNSEEN, LINE[:-SHORT_GAME])
    table.open("/")
    for count, move in list(enumerate(LINE, 1))[-SHORT_GAME:]:
        code, to = move.split("-")
        card = f"[data-card='{code}']"
        if count % 3 == 0:
            table.drag(code, to)
        elif count % 3 == 1 and table.find(card).get_attribute("data-to")[0] == to:
            table.click(card)
        else:
            table.driver.execute_script("arguments[0].focus()", table.find(card))
            table.press(to)
        table.expect_moves(count)
    # For its first moment the dialog takes no clicks, so that a double click cannot skip it.
    table.wait_for(
        "document.querySelector(':root:not(.celebrating) .won')?.getAnimations().length === 0"
    )
    assert table.poor_contrasts() == []
    table.click("#won-new")
    table.expect_moves(0)


def test_a_game_reopens_with_the_server_stopped_and_reaches_it_later(driver, tmp_path):
    port = free_port()
    with serving(tmp_path, port=port) as server:
        table = Table(driver, server.url).open()
        table.press("d")
        table.expect_moves(1)
        table.wait_for("navigator.serviceWorker.controller")
    table.click("[data-card='6C']")
    table.open("/").wait_for("document.querySelector(\"[data-column='6'] [data-card='6C']\")")
    table.click("#undo")
    table.click("#redo")
    with serving(tmp_path, port=port):
        table.wait_for("document.forms.play.state.value.endsWith('.4')")
        table.expect_moves(2)


def test_keys_refusals_the_variant_menu_and_the_sheet(table):
    table.open().click("[data-card='3C']")
    assert "covered in column 7" in table.find(".note").get_attribute("textContent")
    table.driver.execute_script("arguments[0].focus()", table.find("[data-card='2C']"))
    for key, count in [(Keys.ENTER, 1), ("u", 0), ("r", 1), ("d", 2)]:
        table.press(key)
        table.expect_moves(count)
    table.open("/").expect_moves(2)

    table.driver.execute_script("arguments[0].focus()", table.find("select"))
    table.press(Keys.END)
    table.press("d", "h", Keys.TAB)
    table.click("#undo")
    table.expect_moves(1)

    for selector in ("#menu-button", "#open-sheet", "#sheet summary", "#sheet [value=mice]"):
        table.click(selector)
    table.click("#sheet [value=gentle]")
    table.wait_for("document.querySelector('[data-column=\"10\"]') && isSamePage")
    table.wait_for("!document.querySelector('dialog[open]')")


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_cards_and_text_have_contrast(table, theme):
    table.driver.get(f"{table.site}/settings/")
    table.driver.execute_script("arguments[0].click()", table.find(f"[value={theme}]"))
    table.click("form .primary")
    table.wait_for(f"document.querySelector('.scripted.{theme} #board')")
    table.open().click("[data-card='3C']")
    assert table.poor_contrasts() == []
    for opener in ("#menu-button", "#open-sheet"):
        table.click(opener)
        assert table.poor_contrasts() == []
