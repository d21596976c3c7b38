"""Each way of playing, from the deal to the win."""

from playwright.sync_api import expect

from tests.browser.table import PHONE
from tests.cases import winning_line
from tests.players import PASSWORD


def click_through(table, line):
    for count, move in enumerate(line, 1):
        code, _, to = move.partition("-")
        if move == "deal":
            table.button("Deal reserve").click()
        elif table.card(code).get_attribute("data-to")[0] == to:
            table.card(code).click()
        else:
            table.choose(code, to)
        table.expect_moves(count)


def test_scorpion_by_clicking_then_sign_up_and_see_the_win_elsewhere(visit):
    table = visit().open(4)
    click_through(table, winning_line("scorpion", 4))
    table.expect_win()

    def send_form(page, title, **fields):
        page.goto(f"/account/{title.lower().replace(' ', '-')}/")
        for name, value in fields.items():
            page.locator(f"[name={name}]").fill(value)
        page.get_by_role("button", name=title).click()
        expect(page.locator(".note")).to_contain_text("signed in")

    send_form(table.page, "Sign up", username="Ann", password1=PASSWORD, password2=PASSWORD)
    phone = visit(PHONE).page
    send_form(phone, "Sign in", username="ann", password=PASSWORD)
    phone.goto("/stats/")
    expect(phone.locator("[data-variant=scorpion] [data-stat=won]")).to_have_text("1")

    phone.get_by_role("link", name="Watch").click()
    for _ in range(3):
        phone.get_by_role("link", name="Next").click()
    expect(phone.locator(".stats")).to_contain_text("move 3 of 49")
    phone.get_by_role("link", name="Watch").click()
    expect(phone.locator(".stats")).to_contain_text("move 5 of 49")


def test_easy_scorpion_by_dragging(visit):
    table = visit().open(4, "easy")
    for count, move in enumerate(winning_line("easy", 4), 1):
        if move == "deal":
            table.page.locator("#reserve").click()
        else:
            table.pick_up(move[:2])
            table.drop_on(move[3])
        table.expect_moves(count)
    table.expect_win()


def test_wasp_by_keyboard(visit):
    table = visit().open(4, "wasp")
    press = table.page.keyboard.press
    press("ArrowRight")
    for count, move in enumerate(winning_line("wasp", 4), 1):
        if move == "deal":
            press("d")
        else:
            press("ArrowRight")
            while not table.column(table.column_of(move[:2])).locator(":focus").count():
                press("ArrowRight")
            while table.focused != move[:2]:
                press("ArrowUp")
            is_best = table.card(move[:2]).get_attribute("data-to")[0] == move[3]
            press(("Enter", "Space")[count % 2] if is_best else move[3])
        table.expect_moves(count)
    table.expect_win()


def test_without_javascript(visit):
    table = visit(PHONE, java_script_enabled=False).open(4)
    table.button("Hint").click()
    expect(table.note).to_contain_text("Hint: move")
    click_through(table, winning_line("scorpion", 4))
    table.page.reload()
    table.expect_win()


def test_auto_finish_plays_the_game_out(visit):
    table = visit().open(28, moves=winning_line("scorpion", 28)[:-8])
    table.button("Auto-finish").click()
    expect(
        table.page.locator("#board[data-runs]:not([data-runs='4']) .gliding").first
    ).to_be_visible()
    table.page.get_by_role("link", name="Watch replay").click()
    table.page.wait_for_selector(".replay")
    table.page.go_back()
    table.expect_win()
    table.page.locator("dialog").get_by_role("button", name="New game").click()
    table.expect_moves(0)
