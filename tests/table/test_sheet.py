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
    results, form = anyone.results, {"variant": "wasp", "deals": "hard", "seed": typed}

    page = anyone.post("/new/", **form)
    assert (page.key, page.outcome, anyone.results) == (before.key, "refused", results)
    assert choices(page) == form
    assert page.text("#mistake").startswith(f"“{typed}” is ")
    assert page.board["data-deals"] == "gentle"
    assert anyone.htmx or page.response.redirect_chain[-1][0].endswith("#sheet")
    assert anyone.post("/new/", **form | {"seed": "12"}).deal == ("wasp", 12)


def test_a_level_chosen_with_the_number_of_the_same_game_shows_in_the_sheet(anyone):
    key = anyone.open(4).key
    anyone.play("deal")
    page = anyone.post("/new/", deals="hard", seed="4")
    assert (page.key, choices(page)["deals"]) == (key, "hard")
    assert anyone.results == [(4, "playing")]
