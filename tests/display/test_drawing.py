"""A position and a notice, as markup."""

import pytest
from bs4 import BeautifulSoup
from django.template.loader import render_to_string

from solitaire.display.layout import lay_out
from solitaire.display.marks import marks_of
from solitaire.display.notice import Notice
from solitaire.display.teaching import distinction, lesson
from solitaire.game.tips import Tip
from solitaire.rules.notation import parse_card
from solitaire.rules.variants import MICE, SCORPION, VARIANTS, WASP
from solitaire.templatetags.drawing import with_suits
from tests.cases import EIGHT, SHAPES, board


def drawn(position, **notice):
    layout = lay_out(position, marks_of(position, Notice(**notice)))
    reserve = render_to_string("cards/reserve.html", {"reserve": layout.reserve})
    columns = [render_to_string("cards/column.html", {"column": each}) for each in layout.columns]
    return BeautifulSoup(reserve + "".join(columns), "html.parser")


def marks(soup):
    marked = soup.select(".card, .slot")
    return {e.get("value", "down"): " ".join(e["class"][1:]) for e in marked if e["class"][1:]}


@pytest.mark.parametrize(
    ("column", "bands", "inside", "rows"),
    [
        ("QH JH TH 9H", ["Q–10"], ["JH", "TH"], ("04", "02")),
        ("QH JH", [], [], ("02", "02")),
        ("kh QH JH 5S 4S 3S 9C", ["Q–J", "5–3"], ["JH", "4S", "3S"], ("07", "04")),
        ("2c 3c 4c 5c AH KS 7D", [], [], ("05", "05")),
    ],
)
def test_a_band_names_a_sequence_but_for_the_last_card(column, bands, inside, rows):
    first = drawn(board(column)).select_one(".column")
    assert [band.text for band in first.select(".band")] == bands
    assert [card["data-card"] for card in first.select(".inside")] == inside
    assert (first["data-rows"], first["data-folded"]) == rows


@pytest.mark.parametrize(
    ("hint", "expected"),
    [
        ("6H-1", {"6H": "hinted to-left", "2C": "carried", "7H": "hinted target"}),
        ("KS-4", {"KS": "hinted to-right", "4": "hinted target"}),
        ("deal", {}),
    ],
)
def test_a_hint_has_a_direction(hint, expected):
    assert marks(drawn(board("7H", "6H 2C", "3D KS"), hint=hint)) == expected


def test_only_a_knot_marks_a_hidden_card():
    position, hidden = board("7h 6H"), parse_card("7H")
    assert marks(drawn(position, shaken=hidden, wanted=hidden)) == {}
    assert marks(drawn(position, knot=[hidden])) == {"down": "knotted"}


def test_an_open_reserve_is_playable_and_column_ten_is_written_as_zero():
    soup = drawn(board(*["2C"] * 9, "7H", reserve="6H 9S", variant=MICE), hint="6H-10")
    cards = soup.select(".reserve > button[data-card]")
    assert [(card["data-card"], card.get("data-to")) for card in cards] == [
        ("6H", "0"),
        ("9S", None),
    ]
    assert marks(soup) == {"6H": "hinted to-right", "7H": "hinted target"}


def test_a_variants_words_come_from_its_shape():
    assert distinction(EIGHT) == "8 columns, 8 cards hidden, only Kings fill gaps"
    assert len({distinction(variant) for variant in SHAPES.values()}) == len(SHAPES)
    assert lesson(Tip.SPACE, SCORPION).text == "Only a King takes an empty column."
    assert lesson(Tip.SPACE, WASP).text == "Any card takes an empty column."


def test_drawing_suits_keeps_the_text_and_escapes_the_rest():
    text = "<i>10♥</i> goes on J♥ & nothing else"
    soup = BeautifulSoup(with_suits(text), "html.parser")
    assert soup.text == text
    assert not soup.select("i")
    assert [name.text for name in soup.select(".named.hearts")] == ["10♥", "J♥"]


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_no_variant_has_more_open_reserve_cards_than_the_table_has_room_for(variant):
    assert not variant.has_open_reserve or variant.reserve_size <= 2
