"""Every variant has everything, one that a test defines included."""

import pytest

from solitaire.rules.variants import VARIANTS
from tests.cases import EIGHT


@pytest.fixture(autouse=True)
def _with_a_variant_of_our_own(monkeypatch):
    monkeypatch.setitem(VARIANTS, EIGHT.key, EIGHT)


@pytest.mark.parametrize(
    "variant", [VARIANTS["wasp2"], VARIANTS["mice"], EIGHT], ids=lambda v: v.key
)
def test_a_variant_is_dealt_advised_won_recorded_and_replayed(player, variant):
    player.get("/")
    page = player.post("/new/", variant=variant.name)
    assert (len(page.columns), page.board["data-level"]) == (variant.columns, "gentle")
    assert player.post("/hint/").board.has_attr("data-hint")
    assert player.post("/rewind/").board["data-verdict"] == "winnable"
    assert player.get(f"/daily/?variant={variant.key}").board.has_attr("data-day")

    page = player.finish()
    assert page.stats == ("1", "1", "100%")
    replay = page.board.select_one("[href^='/replay/']")["href"]
    assert player.get(f"{replay}?move=999").board["data-runs"] == "4"
    assert player.get("/stats/").text(f"[data-variant={variant.key}] [data-stat=won]") == "1"
    assert variant.name in player.get("/rules/").text()


@pytest.mark.parametrize(
    ("typed", "key"), [("Wasp%20II", "wasp2"), ("wasp-2", "wasp2"), ("three-blind-mice", "mice")]
)
def test_links_name_the_new_variants_as_people_do(player, typed, key):
    assert player.get(f"/?seed=4&variant={typed}").deal == (key, 4)


def test_three_blind_mice_has_nothing_to_deal(anyone):
    page = anyone.open(4, "mice")
    assert not page.board.select("#deal, #reserve")
    assert len(page.board.select(".reserve [data-card]")) == 2
    page = anyone.post("/deal/")
    assert (page.outcome, page.moves) == ("refused", 0)
    assert "nothing to deal in Three Blind Mice" in page.note


def test_three_blind_mice_is_stuck_only_when_no_reserve_card_can_move_either(player):
    endings = set()
    for seed in range(1, 12):
        page = player.open(seed, "mice")
        while card := page.board.select_one(".columns [data-to]") or page.board.select_one(
            "[data-to]"
        ):
            assert "No more moves" not in page.text()
            endings.add("reserve" if card.find_parent(class_="reserve") else "column")
            page = player.post("/move/", card=card["data-card"], to=card["data-to"][0])
        assert "No more moves" in page.text()
        if endings == {"reserve", "column"}:
            break
    assert endings == {"reserve", "column"}
