"""Chromium plays through each proxy's recipe. nginx strips the path, and Caddy does not."""

import re
import ssl
import subprocess
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPSConnection

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.table import PATIENCE_MS, Table
from tests.cases import winning_line
from tests.players import PASSWORD
from tests.recipes.files import RECIPES
from tests.recipes.proxies import proxy
from tests.support.browsers import find_chromium
from tests.support.servers import CHECKOUT, free_port, serving

pytestmark = pytest.mark.recipes

WORKER = CHECKOUT / "scorpion_site/worker.py"  # importing it would start the application
LINE = winning_line("scorpion", 4)
PATHS = {"root.caddy": "", "path.caddy": "/cards", "root.nginx": "", "path.nginx": "/cards"}


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=find_chromium(), args=["--ignore-certificate-errors"]
        )


@contextmanager
def visitor(browser, **options):
    with browser.new_context(reduced_motion="reduce", ignore_https_errors=True, **options) as it:
        it.set_default_timeout(PATIENCE_MS)
        yield Table(it.new_page())


@pytest.mark.parametrize(("name", "path"), PATHS.items())
def test_a_game_is_won_shared_and_kept_in_an_account(browser, tmp_path, name, path):
    port, answers = free_port(), []
    address = f"https://localhost:{port}{path}"
    with (
        serving(tmp_path / "data", settings={"SCORPION_PUBLIC_URL": address}) as server,
        proxy(name, tmp_path, port, server.port),
        visitor(browser) as table,
        visitor(browser, java_script_enabled=False) as friend,
    ):
        page = table.page
        page.context.on("response", lambda answer: answers.append((answer.url, answer.status)))
        page.goto(f"{address}?seed=4")
        table.play(LINE)
        page.locator(".won[data-address]").wait_for()
        link = page.locator("#won-share").get_attribute("data-share")
        page.get_by_role("link", name="Watch replay").click()
        page.locator("#next").click()
        expect(page.locator(".stats")).to_contain_text("move 1 of")
        page.goto(f"{address}/account/sign-up/")
        table.send_form("Sign up", username="ann", password1=PASSWORD, password2=PASSWORD)
        page.goto(f"{address}/stats/!")
        page.get_by_role("link", name="Reset records").click()
        table.button("Yes, reset my records").click()
        expect(page.get_by_role("status")).to_have_text("Your records were reset.")

        friend.page.goto(link)
        friend.card("2C").click()
        friend.expect_moves(1)

        assert [url for url, status in answers if status >= 400] == []
        assert [url for url, status in answers if not url.startswith(address)] == []
        assert {cookie["path"] for cookie in page.context.cookies()} == {path or "/"}


@pytest.mark.parametrize("name", ["root.nginx", "path.nginx"])
@pytest.mark.parametrize("host", ["127.0.0.1", "::1"])
def test_nginx_leads_from_http_to_https_over_ipv4_and_ipv6(tmp_path, name, host):
    port, plain_port, path = free_port(), free_port(), f"{PATHS[name]}/rules/?from=a-link"
    origin = f"https://localhost:{port}"
    plain = HTTPConnection(host, plain_port)
    secure = HTTPSConnection(host, port, context=ssl._create_unverified_context())
    with (
        serving(tmp_path, settings={"SCORPION_PUBLIC_URL": origin + PATHS[name]}) as server,
        proxy(name, tmp_path, port, server.port, plain_port=plain_port),
    ):
        answers = []
        for connection in (plain, secure):
            with closing(connection):
                connection.request("GET", path, headers={"Host": "localhost"})
                answer = connection.getresponse()
                answers.append((answer.status, answer.headers["Location"]))
    assert answers == [(301, origin + path), (200, None)]


@pytest.mark.parametrize("name", ["root.caddy", "path.caddy"])
def test_caddy_drops_an_idle_connection_well_before_the_game_does(name):
    (silence,) = re.findall(r"(?m)^SILENCE_SECONDS = (\d+)", WORKER.read_text())
    command = ["caddy", "adapt", "--adapter", "caddyfile", "--config", RECIPES / name]
    adapted = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    (nanoseconds,) = re.findall(r'"idle_timeout":(\d+)', adapted)
    assert 0 < int(nanoseconds) / 1e9 <= int(silence) / 2


def test_two_installations_on_one_host_keep_apart_with_no_signal_too(browser, tmp_path):
    port = free_port()
    host = f"https://localhost:{port}"
    games = {f"{host}/": 7, f"{host}/cards/": 4}
    with (
        serving(tmp_path / "one", settings={"SCORPION_PUBLIC_URL": host}) as at_root,
        serving(tmp_path / "two", settings={"SCORPION_PUBLIC_URL": f"{host}/cards"}) as under,
        visitor(browser) as table,
    ):
        page = table.page
        beside = f"handle {{\nreverse_proxy 127.0.0.1:{at_root.port}\n}}"
        with proxy("path.caddy", tmp_path, port, under.port, beside):
            for address, seed in games.items():
                page.goto(f"{address}?seed={seed}")
                table.play(["deal"])
                table.expect_moves(1)
                table.wait_until(
                    f"navigator.serviceWorker.controller?.scriptURL == '{address}worker.js'"
                )

        for address, seed in games.items():
            page.goto(address)
            table.expect_shown(1)
            assert table.seed == seed
        table.play(["undo", *LINE[:3]])
        with pytest.raises(Exception, match="ERR_CONNECTION_REFUSED"):
            page.context.new_page().goto(f"{host}/a-third-application/")

        with proxy("path.caddy", tmp_path, port, under.port, beside):
            table.wait_until_saved()
            rows = [page.request.get(f"{it}stats/records.csv").text().split()[2:] for it in games]
    assert [[line.split(",")[2:5] for line in lines] for lines in rows] == [
        [["7", "playing", "1"]],
        [["4", "playing", "3"]],
    ]
