from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solitaire.rules.deals import MAX_SEED, shuffled_deck
from solitaire.rules.notation import (
    NotationError,
    format_line,
    format_move,
    parse_column,
    parse_line,
    parse_move,
)
from solitaire.rules.position import DEAL, Move
from solitaire.rules.spelling import Misspelling, SpellingError, parse_seed, parse_variant
from solitaire.rules.variants import MICE, SCORPION, VARIANTS
from tests.cases import EIGHT


def test_every_move_round_trips():
    moves = (DEAL, *(Move(card, column) for card in range(52) for column in range(10)))
    assert parse_line(format_line(moves)) == moves


@given(st.text() | st.from_regex(r"[A2-9TJQKX][SHCDX]-\d", fullmatch=True))
def test_any_text_is_a_move_or_a_notation_error(text):
    with suppress(NotationError):
        assert format_move(parse_move(text)) == text


@pytest.mark.parametrize(
    ("text", "seed"),
    [
        *[(text, 4) for text in ("4", "#4", " 4 ", "004", "4.", "４", "＃４", "Deal #4", "٤")],
        *[(text, 1234) for text in ("1,234", "1 234", "1\u00a0234", "1\u202f234", "1'234.")],
        ("1.234", 1234),
        ("1.234.567.", 1234567),
        ("\u200e4\u200b", 4),
        ("0", 0),
        ("4,294,967,295", MAX_SEED),
        ("0" * 5000 + "4", 4),
        ("", None),
        ("  ", None),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_deal_number_spellings(text, seed):
    assert parse_seed(text) == seed


@pytest.mark.parametrize(
    "text",
    [
        "abc",
        "-1",
        "4.5",
        "0.234",
        "1.23",
        "1.234,567",
        "4294967296",
        "4,5",
        "1 2",
        "1e3",
        "#",
        "4²",
        "①",
        "9" * 5000,
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_a_bad_deal_number_is_told_what_is_allowed(text):
    with pytest.raises(SpellingError, match="whole number from 0 to 4294967295"):
        parse_seed(text)


@given(st.text() | st.text("0123456789０９ ,.#-"))
def test_any_text_is_a_deal_number_or_a_spelling_error(text):
    with suppress(SpellingError):
        assert 0 <= (parse_seed(text) or 0) <= MAX_SEED


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("Wasp", "wasp"),
        ("WASP", "wasp"),
        (" wasp.", "wasp"),
        ("easy-scorpion", "easy"),
        ("Easy Scorpion", "easy"),
        ("Scorpion (King only)", "scorpion"),
        *[(text, "wasp2") for text in ("Wasp II", "wasp-2", "wasp_ii", "Wasp Ⅱ", "WASP2")],
        *[(text, "mice") for text in ("three-blind-mice", "3 Blind Mice", "Mice")],
    ],
)
def test_variant_spellings(text, key):
    assert parse_variant(text).key == key


def test_a_variant_that_is_added_later_can_be_named(monkeypatch):
    monkeypatch.setitem(VARIANTS, EIGHT.key, EIGHT)
    assert parse_variant("EIGHT") is EIGHT


@pytest.mark.parametrize(
    ("parse", "typed", "problem", "text"),
    [
        (parse_seed, "abc", Misspelling.NOT_A_NUMBER, "not a deal number"),
        (parse_seed, "4294967296", Misspelling.TOO_LARGE, "too large"),
        (parse_variant, "spider", Misspelling.NOT_A_VARIANT, "scorpion, wasp, easy, wasp2, mice"),
    ],
)
def test_a_misspelling_is_data_with_a_readable_text(parse, typed, problem, text):
    with pytest.raises(SpellingError, match=f"“{typed}”.*{text}") as error:
        parse(f" {typed} ")
    assert (error.value.problem, error.value.typed) == (problem, typed)


def test_column_numbers():
    assert [parse_column(text, MICE) for text in ("1", " 9", "10", "0")] == [0, 8, 9, 9]
    assert parse_column("7") == 6


@pytest.mark.parametrize(
    ("text", "variant"), [("8", SCORPION), ("0", SCORPION), ("11", MICE), ("", MICE)]
)
def test_a_column_that_the_variant_lacks_is_refused(text, variant):
    with pytest.raises(NotationError, match=f"1 to {variant.columns}"):
        parse_column(text, variant)


@pytest.mark.parametrize("seed", [-1, MAX_SEED + 1])
def test_the_shuffle_refuses_numbers_out_of_range(seed):
    with pytest.raises(ValueError, match="deal number"):
        shuffled_deck(seed)
