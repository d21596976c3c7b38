"""The cards get the screen. These run without JavaScript: the stylesheet does all the fitting."""

import re
from itertools import combinations

import pytest

from tests.browser.measuring import (
    LARGE,
    SHORT,
    SHORTEST,
    SIZES,
    at_each_size,
    boxes,
    is_uncovered,
    overlap,
    scrolls,
    spilling,
    without_tips,
)
from tests.browser.table import DESKTOP, PHONE, SMALL_PHONE
from tests.cases import winning_line

STRIPS = ".column [data-card]"


@pytest.fixture
def table(visit):
    return visit(java_script_enabled=False, reduced_motion="reduce")


@pytest.mark.parametrize("variant", ["scorpion", "mice"])
def test_a_deal_fits_every_screen_with_its_piles_and_its_tip(table, variant):
    page = table.open(4294967295, variant).page
    for size in at_each_size(page):
        assert not scrolls(page, "Width"), size
        assert not scrolls(page, "Height"), size
        parts = boxes(page, ".reserve, .chip, .foundations, .status, .tip, .controls")
        assert len(parts) == 6
        assert not any(overlap(*pair) for pair in combinations(parts, 2)), size
        cards = boxes(page, ".column :is(.face, .back)")
        assert not any(overlap(part, card) for part in parts for card in cards), size
        assert all(box["left"] >= 0 and box["right"] <= size[0] for box in parts + cards), size


def test_the_way_back_fits_between_the_widest_piles(table):
    table.page.goto("/")
    without_tips(table).play_elsewhere(["deal"])
    page = table.open(5, "mice").page
    page.get_by_role("link", name="Dismiss").click()
    for size in at_each_size(page):
        parts = boxes(page, ".reserve, #way-back, .foundations, .columns")
        assert len(parts) == 4
        assert not any(overlap(*pair) for pair in combinations(parts, 2)), size
        assert not scrolls(page, "Width"), size


@pytest.mark.parametrize("variant", ["scorpion", "mice"])
def test_on_wide_screens_the_piles_lie_beside_large_cards(table, variant):
    page = table.open(4, variant).page
    assert min(box["width"] for box in boxes(page, STRIPS)) >= 105
    for size in at_each_size(page, [SHORTEST, SHORT, DESKTOP, LARGE]):
        reserve, stats, foundations, columns = (
            boxes(page, part)[0] for part in (".reserve", ".stats", ".foundations", ".columns")
        )
        assert max(reserve["right"], stats["right"]) <= columns["left"], size
        assert columns["right"] <= foundations["left"], size


def test_the_typical_tall_column_shows_whole_with_the_controls(table):
    page = table.reach("typical-tall-column").page
    for size in at_each_size(page):
        assert not scrolls(page, "Height"), size
        assert is_uncovered(table.card("TS").locator(".face")), size
        assert is_uncovered(table.button("Undo")), size


def test_a_folded_sequence_is_one_labelled_band_and_a_tap_moves_all_of_it(table):
    page = table.reach("typical-tall-column").page
    bands = table.column(2).locator(".band:visible")
    for size in at_each_size(page, [SMALL_PHONE, SHORT, DESKTOP]):
        assert bands.all_text_contents() == ["8–A", "J–4", "4–3", "10–9", "K–Q"], size
        assert not boxes(page, "[data-column='2'] .inside .face"), size
        assert not spilling(page, ".band"), size
        assert min(box["height"] for box in boxes(page, STRIPS)) >= 18, size
    band = table.card("8H").bounding_box()
    page.mouse.click(band["x"] + band["width"] / 2, band["y"] + band["height"] - 2)
    table.expect_in("8H", 3)


def test_nothing_folds_while_there_is_room_for_24px_strips(table):
    page = without_tips(table.reach("deal-4-group")).page
    for size in at_each_size(page, [SMALL_PHONE, PHONE, DESKTOP, LARGE]):
        assert page.locator(".band").count(), size
        assert not boxes(page, ".band"), size
        assert min(box["height"] for box in boxes(page, STRIPS)) >= 24, size


@pytest.mark.parametrize(
    ("name", "last"), [("tall-unordered-column", "5S"), ("tallest-column", "AS")]
)
def test_taller_columns_stay_readable_and_scroll_with_undo_at_hand(table, name, last):
    page = table.reach(name).page
    for size in at_each_size(page, [SMALL_PHONE, SHORT]):
        assert min(box["height"] for box in boxes(page, STRIPS)) >= 18, size
        page.evaluate("scrollTo(0, 9999)")
        assert is_uncovered(table.card(last)), size
        assert is_uncovered(table.button("Undo")), size


def test_ten_columns_can_be_read_and_hit_on_the_smallest_phone(table):
    page = without_tips(table.open(3, "mice")).page
    page.set_viewport_size({"width": 320, "height": 568})
    assert min(min(box["width"], box["height"]) for box in boxes(page, "[data-card]")) >= 24
    assert (
        table.card("TH").locator("b").evaluate("b => parseFloat(getComputedStyle(b).fontSize)")
        >= 14
    )
    table.open(3, "mice", winning_line("mice", 3)[:32])
    assert boxes(page, ".band")
    assert not spilling(page, ".band, .face")
    assert not scrolls(page, "Width")
    assert not scrolls(page, "Height"), "Has the stats row wrapped?"


@pytest.mark.parametrize("variant", ["scorpion", "mice"])
def test_a_suit_stands_right_beside_its_rank(table, variant):
    page = table.open(4, variant).page
    for size in at_each_size(page, [SMALL_PHONE, DESKTOP]):
        faces, ranks, suits = (
            boxes(page, f".column .face{part}") for part in ("", " b", " b + svg")
        )
        for face, rank, suit in zip(faces, ranks, suits, strict=True):
            assert 0 <= suit["left"] - rank["right"] <= rank["width"] / 4, size
            assert suit["right"] <= face["right"], size


@pytest.mark.parametrize("style", ["language:en", "language:ru.large-print:on"])
def test_no_more_moves_leaves_a_desktops_stats_clear(table, site, style):
    page = table.prefer(site, style).reach("no-more-moves").page
    for size in at_each_size(page, [(1366, 650), (1280, 600), LARGE]):
        assert not overlap(*boxes(page, ".stats, .stuck")), size


def test_controls_are_44px_and_none_hides_another(table):
    page = table.open(4294967295, "easy", ["deal"]).page
    controls = ".controls > *, #menu-button, #menu :is(button, select):not(.item)"
    between = [(width, 700) for width in (800, 992, 1160, 1280)]
    for size in at_each_size(page, [*SIZES, (700, 800), *between]):
        found = boxes(page, controls)
        assert min(min(box["width"], box["height"]) for box in found) >= 44, size
        assert not any(overlap(*pair) for pair in combinations(found, 2)), size
        assert not spilling(page, ".controls, .controls > *, .stats"), size


def test_a_browser_too_old_for_the_fitting_gets_readable_cards(table):
    def unlearn(route):
        newer = r"(?<![\w-])(min\(|max\(|clamp\(|is\(|where\(|inset:)|svh"
        route.fulfill(content_type="text/css", body=re.sub(newer, r"x\g<0>", route.fetch().text()))

    table.page.route("**/*.css", unlearn)
    page = table.open(moves=["2C-2"]).page
    for size in at_each_size(page, [PHONE, SHORT, DESKTOP]):
        strips = boxes(page, f"{STRIPS}:not(:last-child)")
        assert {box["height"] for box in strips} == {24}, size
        assert all(box["width"] >= 40 and box["right"] <= size[0] for box in strips), size
        for needed in (table.card("3C"), table.button("Undo"), table.button("Deal reserve")):
            assert is_uncovered(needed), size
    table.card("TC").click()
    table.expect_moves(2)
