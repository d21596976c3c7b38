"""Cards that anyone can read, and the sample that shows them."""

import re

import pytest

from solitaire.rules.variants import VARIANTS
from tests.browser.measuring import SHORT, at_each_size, boxes, is_uncovered, scrolls
from tests.browser.table import DESKTOP, PHONE, SMALL_PHONE
from tests.cases import winning_line

# As drawn: each rank's type, its suit's height, its strip's, and how far either passes the card.
PRINT = """(labels) => labels.filter((label) => label.offsetHeight).map((label) => {
  const [rank, suit] = label.children;
  const range = document.createRange();
  range.selectNodeContents(rank);
  const [text, sign, edge, strip] = [range, suit, label, label.parentNode]
    .map((each) => each.getBoundingClientRect());
  return {
    size: parseFloat(getComputedStyle(rank).fontSize),
    height: text.height,
    suit: sign.height,
    strip: label.parentNode.nextElementSibling ? strip.height : null,
    beyond: Math.max(sign.right - edge.right, text.right - sign.left, sign.bottom - strip.bottom),
  };
})"""
# Of the pixels that either black suit covers at that size, the share that only one does.
DIFFERENCE = """(size) => {
  const [spade, club] = ["spades", "clubs"].map((suit) => {
    const canvas = new OffscreenCanvas(size, size).getContext("2d");
    canvas.scale(size / 20, size / 20);
    canvas.fill(new Path2D(document.querySelector(`#${suit} path`).getAttribute("d")));
    return [...canvas.getImageData(0, 0, size, size).data].filter((_, at) => at % 4 === 3);
  });
  const total = (of) => spade.reduce((sum, ink, at) => sum + of(ink, club[at]), 0);
  return 1 - total(Math.min) / total(Math.max);
}"""
CARDS, BANDS = ".column .card:not(.inside) .face", ".band"
DESKTOPS = [
    *((1024, 768), (1280, 720), (1366, 657), (1440, 800), (1600, 900), (1860, 900)),
    *((1920, 950), (1920, 1200), (2560, 1440), (3440, 1440), (3840, 2160), (1080, 1920)),
]
ORDINARY_AT_390 = {7: 18.8, 10: 16.3}  # px, by the number of columns


def printed(page, selector):
    found = page.locator(selector).evaluate_all(PRINT)
    assert found
    return found


@pytest.fixture
def in_style(visit, site):
    def open_table(style):
        return visit(PHONE, java_script_enabled=False).prefer(site, style)

    return open_table


@pytest.mark.parametrize(
    "variant", [key for key, variant in VARIANTS.items() if variant.columns in ORDINARY_AT_390]
)
def test_large_print_is_at_least_1_4_times_as_tall_and_fills_its_strip(in_style, variant):
    page = in_style("large-print").open(4, variant).page
    ordinary = ORDINARY_AT_390[VARIANTS[variant].columns]
    for card in printed(page, CARDS):
        assert card["size"] >= 1.4 * ordinary
        assert card["suit"] >= 1.4 * 0.76 * ordinary
        assert card["suit"] >= 0.6 * (card["strip"] or 0)
    for size in at_each_size(page):
        assert max(card["beyond"] for card in printed(page, CARDS)) <= 0.5, size
        assert not scrolls(page, "Width"), size


@pytest.mark.parametrize("style", ["light", "large-print"])
@pytest.mark.parametrize("variant", ["scorpion", "mice"])
def test_every_folded_label_is_whole_and_at_least_11px(in_style, style, variant):
    table = in_style(style)
    if variant == "mice":
        table.open(3, "mice", winning_line("mice", 3)[:32])
    else:
        table.reach("typical-tall-column")
    for first, last in (("K", "Q"), ("Q", "10"), ("10", "A"), ("9", "8")):  # the widest
        table.page.locator(".band b").evaluate_all(
            """(all, [first, last]) => all.forEach((label) => Object.assign(label,
              { textContent: `${first}–${last}`, className: `rank-${first} rank-${last}` }))""",
            [first, last],
        )
        for size in at_each_size(table.page, [SMALL_PHONE, (360, 560), (568, 320), DESKTOP]):
            bands = printed(table.page, BANDS)
            assert min(label["size"] for label in bands + printed(table.page, CARDS)) >= 11, size
            assert max(band["beyond"] for band in bands) <= 0.5, (size, first, last)


@pytest.mark.parametrize("variant", ["scorpion", "mice"])
def test_the_suit_of_a_large_10_keeps_clear_of_the_edge(visit, site, variant):
    page = visit(SMALL_PHONE).prefer(site, "large-print:on").open(4, variant).page
    tens = "[data-card^=T] .face"
    for face, suit in zip(boxes(page, tens), boxes(page, f"{tens} b + svg"), strict=True):
        assert face["right"] - suit["right"] >= 1


@pytest.mark.parametrize("size", [SMALL_PHONE, PHONE, SHORT, DESKTOP], ids=str)
def test_large_print_enlarges_the_words_around_the_cards(visit, site, size):
    def sizes(style):
        table = visit(size).prefer(site, style).open()
        table.button("Hint").click()
        table.page.locator(".numbered .note .named").first.wait_for()
        return table.page.evaluate(
            """[[".note p"], [".named"], [".column", "::after"], ["#undo"], ["#menu-button"]].map(
              ([part, pseudo]) =>
                parseFloat(getComputedStyle(document.querySelector(part), pseudo).fontSize))"""
        )

    for ordinary, large in zip(sizes("theme:light"), sizes("large-print:on"), strict=True):
        assert large >= max(1.2 * ordinary, 14)


@pytest.mark.parametrize("style", ["theme:light", "large-print:on"])
@pytest.mark.parametrize("variant", ["scorpion", "mice"])
@pytest.mark.parametrize("density", [1, 2])
def test_zooming_a_desktop_to_200_percent_enlarges_a_rank_by_half(
    visit, site, style, variant, density
):
    plain, zoomed = (
        visit(java_script_enabled=False, device_scale_factor=density * zoom)
        .prefer(site, style)
        .open(4, variant)
        .page
        for zoom in (1, 2)
    )
    for width, height in at_each_size(plain, DESKTOPS):
        zoomed.set_viewport_size({"width": width // 2, "height": height // 2})
        cards = printed(zoomed, CARDS)
        assert 2 * cards[0]["size"] >= 1.5 * printed(plain, CARDS)[0]["size"], (width, height)
        assert max(card["beyond"] for card in cards) <= 0.5, (width, height)
        assert not scrolls(zoomed, "Width"), (width, height)


def test_on_a_zoomed_desktop_hint_shows_the_card_to_move(visit):
    table = visit(device_scale_factor=2, reduced_motion="reduce")
    table.page.set_viewport_size({"width": 640, "height": 360})
    table.open(moves=winning_line("scorpion", 4)[:29]).button("Hint").click()
    assert is_uncovered(table.page.locator(".hinted:not(.target)"))


def test_a_phone_on_its_side_is_not_taken_for_a_zoomed_desktop(visit):
    page = visit((640, 360), device_scale_factor=2).reach("typical-tall-column").page
    assert not scrolls(page, "Height")


def test_only_the_felt_and_the_back_in_use_are_fetched(visit, site):
    table, fetched = visit().prefer(site, "felt:blue.back:stars"), []
    table.page.on("request", lambda request: fetched.append(request.url))
    table.open().page.wait_for_load_state("networkidle")
    assert set(re.findall(r"(?:felt|back)-\w+", " ".join(fetched))) == {"felt-blue", "back-stars"}


def test_the_black_suits_differ_in_outline_at_their_smallest(visit):
    assert visit().open().page.evaluate(DIFFERENCE, 11) >= 0.4


@pytest.mark.parametrize("has_script", [True, False], ids=["script", "forms"])
def test_the_sample_follows_each_box(visit, site, has_script):
    page = visit(SMALL_PHONE, java_script_enabled=has_script).prefer(site, "large-print").page
    page.goto("/settings/")
    sample = page.locator(".samples")
    seen = [sample.screenshot()]
    others = ["blue", "wine", "slate", "stars", "honeycomb", *["dark"] * has_script]
    for choice in ["large-print", "four-colour", "mark-movable", *others]:
        page.locator(f"[value={choice}]").click()
        page.wait_for_load_state("networkidle")
        assert is_uncovered(sample)
        seen.append(sample.screenshot())
    assert len(set(seen)) == len(seen)
    page.locator("nav").get_by_role("button", name="Play", exact=True).click()
    page.locator(".four-colour.mark-movable:not(.large-print) #board").wait_for()
