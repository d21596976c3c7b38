from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solitaire.rules.deals import MAX_SEED, shuffled_deck
from solitaire.rules.notation import NotationError, format_line, format_move, parse_line, parse_move
from solitaire.rules.position import DEAL, Move
from solitaire.rules.spelling import SpellingError, parse_seed, parse_variant


def test_every_move_round_trips():
    moves = (DEAL, *(Move(card, column) for card in range(52) for column in range(7)))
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
    ["abc", "-1", "4.5", "1.234", "4294967296", "4,5", "1 2", "1e3", "#", "4²", "①", "9" * 5000],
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
    ],
)
def test_variant_spellings(text, key):
    assert parse_variant(text).key == key


def test_an_unknown_variant_is_told_the_known_ones():
    with pytest.raises(SpellingError, match=r"“spider” .* scorpion, wasp and easy"):
        parse_variant("spider")


@pytest.mark.parametrize("seed", [-1, MAX_SEED + 1])
def test_the_shuffle_refuses_numbers_out_of_range(seed):
    with pytest.raises(ValueError, match="deal number"):
        shuffled_deck(seed)
