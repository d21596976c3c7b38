"""What the table's answers hold, beside the cards."""

import gzip

import pytest

from solitaire.rules.variants import VARIANTS
from tests.cases import EIGHT, winning_line


def disabled(page):
    return {button["id"] for button in page.soup.select("button[disabled]")}


def test_controls_that_cannot_act_are_disabled(player):
    assert disabled(player.open(4)) == {"undo", "redo", "restart"}
    player.htmx = False
    assert disabled(player.play("2C-2")) == {"redo"}
    won = player.win(4, "wasp")
    assert disabled(won) == {
        *("undo", "redo", "hint", "deal"),
        *("restart", "choose", "check-bar", "check-menu"),
    }


def test_a_change_of_game_redraws_the_variant_menu_and_the_sheet(player):
    player.open(4)
    assert not player.play("2C-2").soup.select("#menu, #sheet")
    soup = player.post("/new/", variant="mice", deals="random").soup
    assert soup.select_one("#menu[hx-swap-oob] [selected]").text == "Three Blind Mice"
    chosen = soup.select("#sheet[hx-swap-oob] :is([checked], [aria-current=true])")
    assert [choice["value"] for choice in chosen] == ["mice", "random"]
    assert soup.select_one("#sheet [name=game]").text == "Back to Scorpion #4"
    assert not soup.select("#deal")


def test_the_win_rate_shows_its_sign_in_the_label_alone(player):
    player.open(4)
    figure = player.play("2C-2").soup.select_one("[data-stat=win-rate]")
    assert (figure.text, figure["class"], figure.parent["data-figure"]) == ("0%", ["unseen"], "0")
    assert figure.previous_sibling == "Win % "


def test_no_more_moves_leads_with_the_question(anyone):
    buttons = anyone.reach("no-more-moves").soup.select(".stuck button")
    assert [button.text for button in buttons] == [
        "Where did it go wrong?",
        "Undo a move",
        "Restart this deal",
        "New game",
        "Close",
    ]


def test_the_sheet_and_the_rules_take_in_a_new_variant(player, monkeypatch):
    monkeypatch.setitem(VARIANTS, EIGHT.key, EIGHT)
    page = player.open(1, EIGHT.key)
    assert len(page.soup.select("#reserve .back")) == 4
    assert page.text("#sheet [checked] + span").startswith("Eight 8 columns")
    assert (
        "Eight 8 columns of 6, 8 cards hidden, reserve of 4 a King" in player.get("/rules/").text()
    )


@pytest.mark.parametrize("path", ["/?seed=3&variant=mice", "/rules/", "/settings/"])
def test_no_rank_is_open_to_translation(player, path):
    ranks = player.get(path).soup.select(".face, .band")
    assert ranks
    assert all(rank.find_parent(translate="no") for rank in ranks)


def test_sound_is_off_until_it_is_chosen(player):
    assert "sound" not in player.get("/").soup.html["class"]
    assert "sound" in player.submit("/settings/", on=["sound"]).soup.html["class"]


@pytest.mark.parametrize(("variant", "seed"), [("scorpion", 4), ("mice", 3)])
def test_every_answer_of_a_game_is_within_3_kb(player, variant, seed):
    player.open(seed, variant)
    answers = [player.play(move).response.content for move in winning_line(variant, seed)]
    padding = 100  # the most that Django's gzip middleware adds
    assert max(len(gzip.compress(answer, 6)) for answer in answers) + padding <= 3000
