"""The New game sheet."""

import pytest

pytestmark = pytest.mark.django_db


def choices(page):
    checked = {box["name"]: box["value"] for box in page.soup.select("#sheet [checked]")}
    return checked | {"seed": page.soup.select_one("#sheet #seed").get("value", "")}


@pytest.mark.parametrize("typed", ["12x", "4294967296", '"><b>'])
@pytest.mark.parametrize("is_won", [True, False], ids=["won", "in progress"])
def test_a_mistyped_number_keeps_the_game_and_the_form(anyone, is_won, typed):
    anyone.open(4)
    before = anyone.win() if is_won else anyone.play("deal")
    results, form = anyone.results, {"variant": "wasp", "seed": typed}

    page = anyone.post("/new/", **form)
    assert (page.key, page.outcome, anyone.results) == (before.key, "refused", results)
    assert choices(page) == form
    assert page.text("details[open] #mistake").startswith(f"“{typed}” is ")
    assert page.board["data-deals"] == "gentle"
    assert anyone.htmx or page.response.redirect_chain[-1][0].endswith("#sheet")
    assert anyone.post("/new/", **form | {"seed": "12"}).deal == ("wasp", 12)


def test_a_level_chosen_with_the_number_of_the_same_game_shows_in_the_sheet(anyone):
    key = anyone.open(4).key
    anyone.play("deal")
    page = anyone.post("/new/", deals="hard", seed="4")
    assert (page.key, page.text("#sheet [aria-current=true]")) == (key, "Hard about 1 in 7")
    assert anyone.results == [(4, "playing")]


def test_one_press_of_a_level_starts_a_game_and_the_rest_is_folded_away(anyone):
    sheet = anyone.open(4, "wasp").soup.select_one("#sheet")
    assert "how often careful play wins" in sheet.text
    assert not sheet.select("details[open]")
    shown = [button["value"] for button in sheet.select("form > fieldset button")]
    assert shown == ["gentle", "medium", "hard", "fiendish", "daily"]
    page = anyone.post("/new/", variant=choices(anyone.page)["variant"], seed="", deals="hard")
    assert (page.deal[0], page.board["data-level"]) == ("wasp", "hard")


def test_a_player_of_random_deals_finds_them_unfolded(player):
    player.get("/")
    page = player.post("/new/", deals="random")
    assert page.text("#sheet details[open] [aria-current=true]").startswith("Random")


@pytest.mark.parametrize("typed", ["7", "12x"])
def test_a_level_on_the_sheet_deals_that_level_whatever_has_been_typed(player, typed):
    form = player.open(4).soup.select("#sheet [type=hidden]")
    fields = {field["name"]: field["value"] for field in form}
    assert player.post("/new/", **fields, seed=typed, deals="hard").board["data-level"] == "hard"
    assert player.post("/new/", seed="7", deals="hard").deal == ("scorpion", 7)
