"""What the page shows before the server has answered."""

import pytest
from playwright.sync_api import expect

from solitaire.rules.notation import CARD_CODES, parse_card
from tests.browser.measuring import at_each_size, boxes, overlap
from tests.browser.table import PHONE
from tests.cases import POSITIONS, full_name, winning_line
from tests.effort import then_slow

LINE = winning_line("scorpion", 4)

# All that the stylesheets and screen readers go by. The script keeps tab stops, marks and pictures.
LAYOUT = """() => {
  const draw = (node) => node.data ?? [
    node.tagName,
    [...node.attributes]
      .filter(({ name }) => !["tabindex", "href", "data-href", "style", "class"].includes(name))
      .map(({ name, value }) => `${name}=${value}`).sort(),
    [...node.classList].filter((name) => !["goes-on", "takes"].includes(name)).sort(),
    node.dataset.href ?? node.getAttribute("href"),
    [...node.childNodes].map(draw),
  ];
  return [...document.querySelectorAll("#reserve, .reserve > *, .foundations, .column")].map(draw);
}"""


def test_a_chain_of_moves_a_drop_undo_and_redo_all_show_before_any_answer(visit):
    table = visit(reduced_motion="reduce").open()
    answers = table.hold_answers()
    table.card("2C").click()
    table.drag("3C", 7)  # legal only once the 2 has gone
    assert [table.column_of(code) for code in ("2C", "3C")] == [7, 7]
    for name, columns in [("Undo", [2, 2]), ("Undo", [7, 2]), ("Redo", [2, 2])]:
        table.button(name).click()
        assert [table.column_of(code) for code in ("2C", "3C")] == columns
    answers.release_all()
    table.wait_until_saved()
    table.expect_moves(1)
    assert answers.sent == ["2C", "3C", "undo", "undo", "redo"]


def test_stray_taps_repeats_and_wrong_drops_cost_nothing(visit):
    table = visit(reduced_motion="reduce").open()
    answers = table.hold_answers()
    table.card("6C").click()
    table.card("QD").click()
    expect(table.note).to_contain_text("No place for that card right now. Q♦ goes on K♦")
    table.card("TC").click()
    table.card("6C").click()
    table.drag("2C", 4)
    table.card("2C").click()
    assert [table.column_of(code) for code in ("6C", "TC", "2C")] == [6, 1, 2]
    answers.release_all()
    table.expect_moves(3)
    assert answers.sent == ["6C", "TC", "2C"]


def test_a_tap_that_does_nothing_enables_neither_undo_nor_redo(visit):
    table = visit().open()
    table.hold_answers()
    table.card("5S").click()
    table.button("Hint").click()
    assert [table.button(name).is_disabled() for name in ("Undo", "Redo")] == [True, True]
    table.card("2C").click()
    assert [table.button(name).is_disabled() for name in ("Undo", "Redo")] == [False, True]


def test_a_card_that_turns_up_shows_its_face_and_can_be_played_on(visit):
    table = visit(PHONE).open(moves=LINE[:11])
    table.hold_answers()
    table.button("Deal reserve").tap()
    expect(table.button("Reserve used")).to_be_disabled()
    table.card("JS").tap()
    assert [table.column_of(code) for code in ("QS", "JS")] == [1, 1]
    table.expect_shown(13)


def test_with_nothing_waiting_an_action_goes_alone_and_the_rest_go_together(visit):
    table = visit(reduced_motion="reduce").open()
    answers = table.hold_answers()
    table.play(LINE[:1])
    answers.wait_until_one_is_held()
    table.play([*LINE[1:4], "undo"])
    answers.release_all()
    table.expect_moves(3)
    assert answers.batches == [LINE[:1], [*LINE[1:4], "undo"]]


def test_the_reserve_can_be_dealt_again_as_soon_as_undo_brings_it_back(visit):
    table = visit(reduced_motion="reduce").open(moves=["deal"])
    answers = table.hold_answers()
    table.button("Undo").click()
    table.page.locator(".reserve .back").last.click()
    assert table.column_of("QS") == 1
    answers.release_all()
    table.wait_until_saved()
    assert answers.sent == ["undo", "deal"]


@pytest.mark.slow
def test_undo_redo_and_restart_work_at_any_depth_and_no_hidden_face_enters_the_page(visit):
    table = visit(reduced_motion="reduce").open(moves=LINE[:-1])
    opening = visit().open().page.evaluate(LAYOUT)
    table.hold_answers()
    table.play(["undo"] * 40)
    table.expect_shown(len(LINE) - 41)
    table.use_menu("Restart this deal")
    table.expect_shown(0)
    assert table.page.evaluate(LAYOUT) == opening
    hidden = {*CARD_CODES} - {*table.codes("[data-card]")}
    page = table.page.content() + table.page.locator("body").aria_snapshot()
    names = [name for code in hidden for name in (f'"{code}"', f'"{full_name(parse_card(code))}"')]
    assert (len(hidden), [name for name in names if name in page]) == (15, [])
    table.play(["redo"] * (len(LINE) - 1))
    table.expect_shown(len(LINE) - 1)
    expect(table.page.locator(".stats")).to_contain_text("Runs 3/4")


def test_no_more_moves_shows_at_once_and_stays_closed_when_its_board_comes(visit):
    table = visit().open(1151)
    answers = table.hold_answers()
    table.play(POSITIONS["no-more-moves"]["moves"].split())
    assert table.page.get_by_role("dialog", name="No more moves").is_visible()
    table.button("Close").click()
    answers.release_all()
    table.expect_moves(3)
    assert table.page.get_by_role("dialog").count() == 0


@pytest.mark.parametrize("motion", then_slow("reduce", "no-preference"))
def test_the_win_shows_at_once_and_its_board_adds_the_rest(visit, motion):
    table = visit(reduced_motion=motion).open(moves=LINE[:-1])
    answers = table.hold_answers()
    table.play(LINE[-1:])
    assert table.page.get_by_role("heading", name="You won!").is_visible()
    table.expect_win()
    table.page.locator("#won-share").focus()
    answers.release_all()
    expect(table.page.get_by_role("dialog")).to_contain_text("First win")
    assert table.focused == "won-share"


@pytest.mark.parametrize("opener", then_slow("#choose", ".slot"))
def test_the_chooser_is_the_one_that_the_server_would_send(visit, opener):
    drawn = []
    for scripts in (True, False):
        table = visit(java_script_enabled=scripts).reach("empty-column-wasp")
        if opener == "#choose":
            table.page.locator("#menu-button").click()
        table.page.locator(opener).click()
        table.page.wait_for_selector(".chooser")
        drawn.append(table.page.locator(".chooser").aria_snapshot())
    assert drawn[0] == drawn[1]


@pytest.mark.parametrize(
    "name",
    then_slow("two-runs-in-one-move", "run-completed-by-reserve", "empty-column-wasp", "mice"),
)
def test_a_foreseen_table_has_the_markup_that_the_server_then_sends(visit, name):
    case = POSITIONS.get(name, {"variant": name, "seed": 3})
    moves = case.get("moves", "").split() or winning_line(name, 3)[:-1]
    table = visit(reduced_motion="reduce").open(case["seed"], case["variant"], moves)
    answers = table.hold_answers()
    for keys in ("uuu", "uuur"):
        answers.hold_again()
        for key in keys:
            table.page.keyboard.press(key)
        foreseen = table.page.evaluate(LAYOUT)
        answers.release_all()
        table.wait_until_saved()
        assert foreseen == table.page.evaluate(LAYOUT)


def test_a_board_that_arrives_mid_drag_does_not_break_it(visit):
    table = visit(PHONE).open()
    answers = table.hold_answers()
    table.card("2C").tap()
    table.settle()
    x, y = table.centre(table.card("3C"))
    table.touch("touchStart", x, y)
    table.touch("touchMove", x + 60, y)
    expect(table.page.locator(".legal")).to_have_attribute("data-column", "7")
    answers.release_all()
    table.expect_moves(1)
    assert abs(table.centre(table.card("3C"))[0] - (x + 60)) < 2
    assert table.page.evaluate(
        "[...Array(9).keys()].some((id) => document.querySelector('main').hasPointerCapture(id))"
    )
    table.touch("touchMove", *table.centre(table.column(7)))
    table.touch("touchEnd")
    table.expect_moves(2)


def test_a_tap_during_an_animation_lands_on_the_card_that_is_seen(visit):
    table = visit().open()
    table.hold_answers()
    table.page.evaluate(
        """addEventListener("pointerup", () => document.getAnimations().forEach((glide) => {
          glide.pause();
          glide.currentTime = 40;
        }), { once: true })"""
    )
    table.card("2C").click()
    x, y = table.centre(table.card("JH"))
    assert x > table.centre(table.column(2))[0] + 50
    table.page.mouse.click(x, y)
    expect(table.note).to_contain_text("J♥ goes on Q♥")


def test_a_hint_that_a_move_has_overtaken_is_not_shown(visit):
    table = visit().open()
    answers = table.hold_answers()
    table.button("Hint").click()
    table.card("2C").click()
    answers.release_all()
    table.expect_moves(1)
    assert table.page.locator(".hinted, .note").count() == 0


def test_a_move_made_offline_is_marked_unsaved_and_sent_later(visit):
    table = visit(PHONE).open()
    unsaved = table.page.locator("#unsaved")
    table.page.context.set_offline(True)
    table.card("2C").tap()
    expect(table.note).to_contain_text("No connection")
    expect(unsaved).to_be_visible()
    for _ in at_each_size(table.page):
        table.card("5S").dispatch_event("click")
        assert not overlap(*boxes(table.page, "#unsaved, .note"))
    table.page.context.set_offline(False)
    table.expect_moves(1)
    expect(unsaved).to_be_hidden()
