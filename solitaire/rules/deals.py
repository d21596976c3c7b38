"""The fixed shuffle. A deal number must give the same cards in every release."""

from collections.abc import Iterator

from .cards import DECK, Card
from .position import Position
from .variants import Variant

MAX_SEED = 2**32 - 1
MAX_DRAWN_SEED = 999_999  # new games use numbers that are easy to read out


def _mulberry32(state: int) -> Iterator[int]:
    while True:
        state = (state + 0x6D2B79F5) & MAX_SEED
        mixed = (state ^ state >> 15) * (state | 1) & MAX_SEED
        mixed ^= (mixed + (mixed ^ mixed >> 7) * (mixed | 61)) & MAX_SEED
        yield mixed ^ mixed >> 14


def shuffled_deck(seed: int) -> tuple[Card, ...]:
    if not 0 <= seed <= MAX_SEED:
        raise ValueError(f"a deal number is from 0 to {MAX_SEED}, not {seed}")
    deck = list(DECK)
    for place, draw in zip(range(51, 0, -1), _mulberry32(seed), strict=False):
        other = draw * (place + 1) >> 32
        deck[place], deck[other] = deck[other], deck[place]
    return tuple(deck)


def deal(variant: Variant, seed: int) -> Position:
    """The first position of a numbered deal."""
    deck = shuffled_deck(seed)
    length = variant.column_length
    on_table = variant.columns * length
    columns = tuple(deck[at : at + length] for at in range(0, on_table, length))
    return Position(variant, columns, variant.face_down, reserve=deck[on_table:])
