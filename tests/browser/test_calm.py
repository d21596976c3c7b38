"""Nothing but a move moves the cards, and nothing hides them."""

import pytest
from playwright.sync_api import expect

from tests.browser.measuring import (
    SIZES,
    at_each_size,
    boxes,
    drawn_after,
    is_uncovered,
    overlap,
    without_tips,
)
from tests.browser.table import DESKTOP, PHONE, SMALL_PHONE
from tests.cases import KNOTTED, POSITIONS, TURNING, winning_line
from tests.effort import then_slow

CARDS = "#play :is(.column, .open) :is(.face, .back)"


def assert_hides_no_card(page, selector):
    parts, cards = boxes(page, selector), boxes(page, CARDS)
    assert parts
    assert not any(overlap(part, card) for part in parts for card in cards), page.viewport_size


@pytest.mark.parametrize("size", then_slow(*SIZES), ids=str)
def test_no_note_moves_or_hides_a_card(visit, size):
    table = visit(size, reduced_motion="reduce").open(763041, moves=KNOTTED[:-1])
    page = table.page

    def press(control, shows):
        before = boxes(page, ".card")
        control.dispatch_event("click")
        expect(table.note.filter(has_text=shows)).to_have_count(int(bool(shows)))
        assert boxes(page, ".card") == before, shows
        if shows:
            assert_hides_no_card(page, ".saying, .offers")

    press(page.locator("#check-menu"), "The solver sees")
    press(table.button("Ask the solver"), "cannot be won")
    table.button("Where did it go wrong?").click()
    expect(table.note).to_contain_text("Find a better move")
    assert_hides_no_card(page, ".saying, .offers")
    press(table.button("Show me"), "To win")
    press(page.get_by_role("link", name="Play on"), "")
    press(table.button("Hint"), "Hint:")


@pytest.mark.parametrize("scripts", [True, False], ids=["javascript", "forms"])
def test_no_more_moves_leaves_the_position_in_view(visit, scripts):
    table = visit(java_script_enabled=scripts, reduced_motion="reduce").open(763041, moves=KNOTTED)
    dialog = table.page.get_by_role("dialog", name="No more moves")
    table.button("Close").click(trial=True)  # an ending takes no press for its first moment
    expect(dialog).to_have_css("box-shadow", "none")
    for size in at_each_size(table.page):
        assert_hides_no_card(table.page, ".stuck :is(.saying, .offers)")
        assert is_uncovered(table.card("KD")), size
        buttons = dialog.get_by_role("button").all()
        assert [is_uncovered(button) for button in buttons] == [True] * 5, size


def test_the_menu_and_the_sheet_work_beside_no_more_moves(visit):
    table = visit(PHONE).reach("no-more-moves")
    table.use_menu("Choose a game…")
    table.page.get_by_role("button", name="Medium").tap()
    expect(table.page.locator("#board")).to_have_attribute("data-level", "medium")


@pytest.mark.parametrize("scripts", [True, False], ids=["javascript", "forms"])
def test_the_empty_table_offers_a_new_game(visit, scripts):
    *line, last = winning_line("scorpion", 4)
    table = visit(PHONE, java_script_enabled=scripts, reduced_motion="reduce").open(moves=line)
    table.card(last[:2]).tap()
    expect(table.page.get_by_role("link", name="Watch replay")).to_be_visible()
    expect(table.button("New game")).to_have_count(1)
    table.button("Close").click()
    table.button("New game").click()
    table.expect_moves(0)


def test_escape_cancels_a_drag(visit):
    table = visit(DESKTOP).open()
    table.pick_up("2C")
    table.page.mouse.move(*table.centre(table.column(2)))
    table.page.keyboard.press("Escape")
    expect(table.page.locator(".dragged, .legal")).to_have_count(0)
    table.page.mouse.up()
    table.page.keyboard.press("d")
    table.expect_moves(1)


def test_a_refusal_goes_with_the_position_that_it_was_about(visit):
    table = visit().open(moves=["deal"])
    table.page.keyboard.press("d")
    expect(table.note).to_have_text("The reserve has already been dealt.")
    table.page.keyboard.press("u")
    assert table.note.count() == 0


def test_a_folded_column_is_explained_the_first_time_only(visit):
    case = POSITIONS["typical-tall-column"]
    table = visit(SMALL_PHONE).open(case["seed"], case["variant"])
    assert table.note.count() == 0
    table.play(case["moves"].split())
    expect(table.note).to_contain_text("fold into one strip")
    table.wait_until_saved()
    table.page.reload()
    assert boxes(table.page, ".band")
    assert table.note.count() == 0


@pytest.mark.parametrize("mark", ["knotted", "wanted", "hinted"])
def test_a_marked_card_in_a_fold_rings_its_label_and_does_not_cover_it(visit, mark):
    table = visit(SMALL_PHONE, java_script_enabled=False).reach("typical-tall-column")
    cards, band = boxes(table.page, ".card"), table.card("8H").bounding_box()
    table.card("5H").evaluate(f"card => card.classList.add('{mark}')")
    assert boxes(table.page, ".card") == cards
    assert not boxes(table.page, "[data-card='5H'] .face")
    top, height = drawn_after(table.card("5H"), "top", "height")
    assert [-float(top[:-2]), float(height[:-2])] == pytest.approx([band["height"]] * 2, abs=0.1)
    tapped = table.page.evaluate(
        "({ x, y }) => document.elementFromPoint(x + 9, y + 9).closest('.card').dataset.card", band
    )
    assert tapped == ("5H" if mark == "hinted" else "8H")


@pytest.mark.parametrize("scripts", [True, False], ids=["javascript", "forms"])
def test_a_review_by_hand(visit, scripts):
    table = without_tips(visit(PHONE, java_script_enabled=scripts, reduced_motion="reduce").open())
    page = table.open(763041, moves=KNOTTED).page
    table.button("Where did it go wrong?").click()
    expect(page.locator(".why")).to_contain_text("A mistake that you could have seen.")
    table.card("9S").click()
    expect(page.get_by_text("No place for that card").first).to_be_visible()
    table.card("3H").click()
    expect(table.note).to_contain_text("That does not work")
    table.button("Show me").click()
    for count in range(TURNING, TURNING + 3):
        table.expect_moves(count)
        expect(table.note).to_contain_text("To win")
        page.locator(".hinted:not(.target)").click(position={"x": 4 + count, "y": 4})
    table.expect_moves(TURNING + 3)
    page.get_by_role("link", name="Play on").click()
    expect(page.locator(".note, .hinted, .to-left, .to-right, .target")).to_have_count(0)
    page.wait_for_load_state("networkidle")
    page.reload()
    expect(page.locator(".note")).to_have_count(0)


@pytest.mark.parametrize("scripts", [True, False], ids=["javascript", "forms"])
def test_a_try_that_runs_out_of_moves_does_not_end_the_review(visit, scripts):
    line = "9C-6 QS-1 5S-4 7H-5 AC-2 4S-4 2C-5 4H-6 deal QC-7 JC-7 8C-6 3H-6"
    table = visit(PHONE, java_script_enabled=scripts, reduced_motion="reduce")
    table.open(910005, "wasp", line.split()).button("Where did it go wrong?").click()
    table.expect_moves(11)
    table.card("8S").click(position={"x": 4, "y": 4})
    expect(table.button("Try again")).to_be_visible()
    table.button("Undo a move").click()
    expect(table.note).to_contain_text("That try loses too.")


def test_a_try_with_no_signal_is_kept_and_the_review_goes_on_when_it_returns(visit):
    table = visit(reduced_motion="reduce").open(763041, moves=KNOTTED)
    table.button("Where did it go wrong?").click()
    table.expect_moves(TURNING)
    table.page.reload()
    expect(table.note).to_contain_text("Find a better move.")
    table.page.context.set_offline(True)
    table.card("4H").click()
    expect(table.page.locator(".note.own")).to_contain_text("No connection.")
    expect(table.page.locator(".awaited")).to_have_text("The solver needs a connection.")
    expect(table.page.locator(".why, .blamed, .knotted")).to_have_count(0)
    table.page.context.set_offline(False)
    table.expect_moves(TURNING + 1)
    expect(table.note).to_contain_text("That works")


def test_the_offer_of_the_last_game_leaves_the_new_ones_level_in_view(visit):
    table = visit(java_script_enabled=False).open(moves=["2C-2"])
    table.page.goto("/daily/")
    for size in at_each_size(table.page):
        assert is_uncovered(table.page.locator(".caption .level")), size
        assert is_uncovered(table.note.get_by_role("button")), size
        assert_hides_no_card(table.page, ".saying, .offers")


def test_a_card_is_ringed_whole_only_while_a_glide_uncovers_it(visit):
    table = visit().open(moves=["2C-2"])
    table.hold_answers()
    table.page.keyboard.press("u")
    table.settle()
    expect(table.page.locator(".gliding")).to_have_count(0)
    assert table.page.locator(".exposed").count() == 0
