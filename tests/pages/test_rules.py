"""The pages that teach the game, and how they are found."""

import re

import pytest

from solitaire.display.lessons import LESSONS
from solitaire.game.puzzles import book
from solitaire.rules.notation import parse_move
from solitaire.rules.variants import VARIANTS
from solitaire.solver import Budget, Theme, Verdict, solve, theme_of

PAGES = ["/rules/", *(f"/rules/{key}/" for key in VARIANTS)]


def cards_in(columns):
    return [" ".join(card.get("data-card", "##") for card in c.select(".card")) for c in columns]


def test_the_rules_draw_deal_4s_group_move(player):
    shown = cards_in(player.get("/rules/").soup.select(".example .column"))
    assert [column.removeprefix("## ## ## ") for column in shown] == [
        *("QD 7D KC 3C", "4C 2C 5D 4S JH JD 5S"),
        *("QD 7D KC 3C 2C 5D 4S JH JD 5S", "4C"),
    ]


@pytest.mark.parametrize("key", VARIANTS)
def test_a_variants_page_draws_its_deal_and_leads_to_it(player, key):
    page = player.get(f"/rules/{key}/")
    assert page.text("h1") == f"{VARIANTS[key].name} solitaire"
    assert re.search(r"\d\d\.\d% can be won", page.text("#differences"))
    assert len(page.soup.select("#differences li")) > 1
    assert ("Only a King takes" in page.text()) == VARIANTS[key].kings_only
    assert player.get(page.soup.select_one("#play-variant")["href"]).data("variant") == key
    assert cards_in(page.soup.select(".layout .column")) == player.open(4, key).columns


def test_each_page_has_its_own_title_and_description(player):
    heads = [player.get(path).soup.head for path in PAGES]
    assert len({head.title.text for head in heads}) == len(PAGES)
    assert len({head.select_one("[name=description]")["content"] for head in heads}) == len(PAGES)


@pytest.mark.parametrize("typed", ["Wasp-II/", "wasp-2", "wasp2/).", "WASP2/"])
def test_a_variants_page_is_found_as_people_spell_it(player, typed):
    assert player.get(f"/rules/{typed}").text("h1") == "Wasp II solitaire"


def test_an_unknown_variant_has_no_page(player):
    assert player.get("/rules/spider/").status == 404


@pytest.mark.parametrize("theme", Theme)
def test_each_theme_has_a_true_picture_and_leads_to_a_puzzle(player, theme):
    lesson = next(each for each in LESSONS if each.theme is theme)
    position, wrong, budget = lesson.position, parse_move(lesson.wrong), Budget(positions=50_000)
    assert theme_of(position, wrong) is theme
    assert solve(position, budget).verdict is Verdict.WINNABLE
    assert solve(position.play(wrong), budget).verdict is Verdict.UNWINNABLE
    assert not lesson.right or position.play(parse_move(lesson.right)).shows_more_than(position)
    section = player.get("/rules/").soup.find(id=theme.value)
    drawn = {card["aria-label"] for card in section.select("[data-card]")}
    assert set() < {card["aria-label"] for card in section.select(".named")} <= drawn
    number = player.get(section.a["href"]).board.form["action"].split("/")[-2]
    assert book()[int(number)].theme is theme


def test_a_sitemap_is_served_only_at_a_public_address(player, settings):
    assert player.get("/sitemap.xml").status == 404
    assert "Sitemap" not in player.get("/robots.txt").html
    settings.PUBLIC_ORIGIN = origin = "https://cards.example.org"
    listed = re.findall("<loc>(.*?)</loc>", player.get("/sitemap.xml").html)
    assert listed == [origin + path for path in ("/", *PAGES, "/puzzles/")]
    assert f"Sitemap: {origin}/sitemap.xml\n" in player.get("/robots.txt").html
