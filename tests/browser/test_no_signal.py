"""Play with the server stopped or the line cut, and what the service worker keeps."""

import re
import shutil
import sys

import pytest
from playwright.sync_api import expect

from solitaire.rules.deals import deal
from solitaire.rules.notation import format_move
from solitaire.rules.variants import SCORPION
from tests.browser.faulty_proxy import faulty_proxy
from tests.browser.table import ACTIONS, PHONE, Table
from tests.cases import winning_line
from tests.players import PASSWORD
from tests.support.browsers import find_chromium
from tests.support.servers import CHECKOUT, free_port, serving

pytestmark = pytest.mark.slow  # they sit out real retries and time-outs

LINE = winning_line("scorpion", 4)
CACHED = """async () => Promise.all((await caches.keys()).map(async (name) => {
  const answers = await (await caches.open(name)).matchAll();
  return [name, (await Promise.all(answers.map((answer) => answer.text()))).join()];
}))"""


def ready(visit, moves=LINE[:1], **options):
    """A game under way, with its spare deals and the worker in place."""
    table = visit(service_workers="allow", reduced_motion="reduce", **options).open()
    table.play(moves)
    table.wait_until_ready_for_offline()
    return table


def without_worker(visit, **options):
    """As on plain HTTP."""
    table = visit(reduced_motion="reduce", **options).open()
    table.play(LINE[:1])
    table.wait_for_spares()
    return table


def first_move(table):
    return format_move(deal(SCORPION, table.seed).legal_moves()[0])


def test_two_games_are_played_with_the_server_stopped_and_both_reach_the_records(browser, tmp_path):
    port = free_port()

    def open_browser():
        context = browser.browser_type.launch_persistent_context(
            tmp_path / "profile",
            executable_path=find_chromium(),
            base_url=f"http://127.0.0.1:{port}",
            reduced_motion="reduce",
        )
        return Table(context.new_page())

    with serving(tmp_path, port=port):
        table = open_browser().open()
        table.play(LINE[:1])
        table.wait_until_ready_for_offline()
    expect(table.page.locator(".clock time")).to_have_text(re.compile(r":(0[2-9]|[1-5]\d)$"))
    table.play(LINE[1:])
    table.expect_win()
    minutes, seconds = table.page.locator(".clock time").inner_text().split(":")
    table.page.context.close()

    table = open_browser()
    table.page.goto("/")
    table.expect_win()
    table.page.locator("#won-new").click()
    table.expect_shown(0)
    second = table.seed
    table.play([first_move(table)])
    table.page.reload()
    table.expect_shown(1)
    with serving(tmp_path, port=port):
        table.expect_moves(1)
        table.wait_until_saved()
        won, playing = table.records
        expect(table.page.locator("[data-stat=played]")).to_have_text("2")
    table.page.context.close()
    assert [won[name] for name in ("deal", "result", "moves")] == ["4", "won", str(len(LINE))]
    assert int(won["seconds"]) == 60 * int(minutes) + int(seconds) >= 2
    assert [playing[name] for name in ("deal", "result", "level")] == [
        str(second),
        "playing",
        "gentle",
    ]


def test_a_page_closed_with_no_signal_keeps_its_time(visit):
    table = ready(visit)
    context = table.page.context
    context.clock.install()
    table.page.reload()
    context.set_offline(True)
    context.clock.fast_forward("01:00")
    table.page.close(run_before_unload=True)
    table = Table(context.new_page())
    context.clock.fast_forward("10:00")
    table.page.goto("/")
    expect(table.page.locator(".clock time")).to_have_text(re.compile(r"^1:[0-2]\d$"))


def test_new_game_deals_spares_until_they_run_out_and_nothing_changes_when_the_signal_returns(
    visit,
):
    table = without_worker(visit)
    table.page.context.set_offline(True)
    seeds = [4]
    for _ in range(5):
        table.page.keyboard.press("n")
        expect(table.page.locator("#board")).not_to_have_attribute("data-seed", str(seeds[-1]))
        expect(table.page.locator("[data-stat=played]")).to_have_text("1")
        seeds.append(table.seed)
        assert f"#{seeds[-1]}" in table.page.title()
        if len(seeds) % 2:
            table.play([first_move(table)])
    table.page.keyboard.press("n")
    expect(table.note).to_contain_text("That new game needs a connection")
    table.page.context.set_offline(False)
    table.wait_until_saved()
    table.wait_for_spares()
    assert [(int(row["deal"]), row["result"]) for row in table.records] == [
        (seed, "lost") for seed in seeds[::2]
    ]
    assert table.seed == seeds[-1]
    table.page.reload()
    assert table.seed == seeds[-1]


def test_new_game_takes_a_spare_when_the_line_only_hangs(visit):
    table = without_worker(visit)
    answers = table.hold_answers()
    table.page.keyboard.press("n")
    expect(table.page.locator("#board")).not_to_have_attribute("data-seed", "4")
    seed = table.seed
    answers.release_all()
    table.wait_until_saved()
    assert table.seed == seed
    table.page.reload()
    assert table.seed == seed


def test_restart_shows_at_once_and_keeps_the_way_forward(visit):
    table = visit(reduced_motion="reduce").open(moves=LINE[:20])
    table.page.context.set_offline(True)
    table.use_menu("Restart this deal")
    table.expect_shown(0)
    expect(table.page.locator(".clock time")).to_have_text("0:00")
    table.play(["redo"] * 3)
    table.page.context.set_offline(False)
    table.expect_moves(3)
    expect(table.button("Redo")).to_be_enabled()


def test_what_needs_the_server_says_so_and_is_not_done_later(visit):
    table = visit(reduced_motion="reduce").open(moves=LINE[:1])
    page, asked = table.page, []
    page.context.set_offline(True)
    for name, words in [
        ("Hint", "Hint needs"),
        ("Can I still win?", "The solver needs"),
    ]:
        table.button(name).click()
        expect(table.note).to_contain_text(f"{words} a connection")
    page.get_by_role("combobox", name="Variant").select_option("wasp")
    expect(table.note).to_contain_text("That new game needs a connection")
    expect(page.get_by_role("combobox", name="Variant")).to_have_value("scorpion")
    table.use_menu("Records")
    expect(table.note).to_have_text("That page needs a connection.")
    page.on("request", lambda request: asked.append(request.url))
    page.context.set_offline(False)
    table.wait_until_saved()
    table.button("Hint").click()
    expect(table.note).to_contain_text("Hint: ")
    assert {url.split("/")[-2] for url in asked if ACTIONS.search(url)} == {"play", "hint"}


def test_the_rules_open_and_other_pages_say_why_not(visit, tmp_path):
    with serving(tmp_path) as server:
        table = ready(visit, base_url=server.url, size=PHONE)
    page = table.page
    table.play(LINE[1:2])
    table.use_menu("Rules")
    expect(page.locator(".paper")).to_contain_text("Tap or click a card")
    page.get_by_role("link", name="Wasp II").click()
    expect(page.get_by_role("heading", name="Wasp II solitaire")).to_be_visible()
    for path in ("/stats/", "/?seed=9"):
        page.goto(path, wait_until="commit")
        expect(page.get_by_role("heading", name="No connection")).to_be_visible()
    page.get_by_role("link", name="Back to the table").click()
    table.expect_shown(2)


def test_a_page_that_never_comes_gives_way_to_the_kept_table(visit, site):
    with faulty_proxy(site, seed=0, share=0) as proxy:
        table = ready(visit, base_url=proxy.url)
        proxy.line = "hanging"
        table.page.reload()
        table.play(LINE[1:3])
        table.expect_shown(3)
        proxy.line = "up"
        table.expect_moves(3)


def test_a_new_release_replaces_the_kept_one(visit, tmp_path):
    port, copy = free_port(), tmp_path / "next"
    for name in ("solitaire", "scorpion_site", "templates"):
        shutil.copytree(CHECKOUT / name, copy / name)
    shutil.copy(CHECKOUT / "manage.py", copy)
    with (copy / "solitaire/static/solitaire/js/table.js").open("a") as script:
        script.write("window.isNext = true;\n")
    with serving(tmp_path, port=port) as server:
        table = ready(visit, base_url=server.url)
    ((old, _),) = table.page.evaluate(CACHED)
    with serving(tmp_path, port=port, command=(sys.executable, str(copy / "manage.py"), "serve")):
        table.page.reload()
        table.page.evaluate("navigator.serviceWorker.ready.then((worker) => void worker.update())")
        table.wait_until(f"caches.keys().then((names) => !names.includes({old!r}))")
    table.page.reload()
    table.expect_shown(1)
    assert (table.page.evaluate("isNext"), len(table.page.evaluate(CACHED))) == (True, 1)


def test_the_records_and_the_account_say_when_moves_are_waiting(visit):
    table = visit(reduced_motion="reduce").sign_up("Waiter").open()
    page = table.page
    page.route(ACTIONS, lambda route: route.abort())
    table.play(LINE[:3])
    for path in ("/stats/", "/stats/history/", "/account/"):
        page.goto(path)
        expect(page.get_by_text("not saved yet")).to_be_visible()
    page.unroute(ACTIONS)
    page.get_by_role("link", name="Open the table").click()
    table.expect_moves(3)
    page.goto("/account/")
    expect(page.get_by_text("not saved yet")).to_be_hidden()


def test_a_lost_session_is_mentioned_even_if_its_game_has_left_the_table(visit):
    table = without_worker(visit)
    table.page.context.set_offline(True)
    table.play(LINE[1:3])
    table.page.keyboard.press("n")
    table.expect_shown(0)
    table.page.context.clear_cookies()
    table.page.context.set_offline(False)
    table.wait_until_saved()
    expect(table.note).to_contain_text("sign in and they will be")


def test_a_sign_out_is_heeded_even_if_the_next_page_is_the_kept_one(visit, tmp_path):
    with serving(tmp_path) as server:
        table = ready(visit, base_url=server.url).sign_up("Quitter")
        token = table.page.locator("#play [name=csrfmiddlewaretoken]").input_value()
        table.page.goto("/rules/")
        table.page.request.post("/account/sign-out/", form={"csrfmiddlewaretoken": token})
    table.page.goto("/", wait_until="commit")
    expect(table.page.get_by_role("heading", name="No connection")).to_be_visible()
    assert table.page.evaluate("localStorage.length") == 0


@pytest.mark.parametrize("how", ["Sign out", "Delete account"])
def test_signing_out_leaves_nothing_of_the_player(visit, how):
    table = visit(service_workers="allow").sign_up(f"Leaver {how[0]}")
    # A page that is still loading when the worker first starts may never be claimed by it.
    table.wait_until("!!navigator.serviceWorker.controller")
    table.open().play(LINE[:2])
    table.wait_until_ready_for_offline()
    keys = re.findall(r"\b[0-9a-f]{24}\b", table.page.evaluate("JSON.stringify(localStorage)"))
    other = table.page.context.new_page()
    other.goto("/account/")
    other.get_by_text(how, exact=True).click()
    if how == "Delete account":
        other.locator("[name=password]").fill(PASSWORD)
        other.keyboard.press("Enter")
    expect(table.page.locator("#board")).not_to_have_attribute("data-seed", "4")
    table.page.close(run_before_unload=True)
    left = other.evaluate("JSON.stringify([localStorage, sessionStorage, document.cookie])")
    left += str(other.evaluate(CACHED))
    assert len(set(keys)) > 5
    assert [trace for trace in (*keys, "Leaver") if trace in left] == []
