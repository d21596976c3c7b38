"""The pictures of the number cards: SVG symbols that lay out the suit shapes of deck/art.svg."""

from functools import cache

from django.utils.safestring import SafeString

from ..rules.cards import SUIT_NAMES

WIDTH, HEIGHT = 80, 96
LEFT, CENTRE, RIGHT = 16, 40, 64
MIDDLE = HEIGHT // 2


def _sides(*heights: int) -> list[tuple[int, int]]:
    return [(x, y) for y in heights for x in (LEFT, RIGHT)]


def _centre(*heights: int) -> list[tuple[int, int]]:
    return [(CENTRE, y) for y in heights]


# For each number of pips: their size, and their centres.
LAYOUTS = {
    1: (60, _centre(46)),
    2: (30, _centre(22, 74)),
    3: (28, _centre(16, MIDDLE, 80)),
    4: (26, _sides(20, 76)),
    5: (26, _sides(18, 78) + _centre(MIDDLE)),
    6: (24, _sides(16, MIDDLE, 80)),
    7: (22, _sides(14, MIDDLE, 82) + _centre(31)),
    8: (22, _sides(14, MIDDLE, 82) + _centre(31, 65)),
    9: (20, _sides(12, 36, 60, 84) + _centre(MIDDLE)),
    10: (20, _sides(12, 36, 60, 84) + _centre(24, 72)),
}


def _pips(suit: str, size: int, centres: list[tuple[int, int]]) -> str:
    return "".join(
        f'<use x="{x - size // 2}" y="{y - size // 2}" width="{size}" height="{size}"'
        f' href="#{suit}"/>'
        for x, y in centres
    )


def _picture(suit: str, size: int, centres: list[tuple[int, int]]) -> str:
    """As on a real card, the pips of the lower half are upside down."""
    upper = _pips(suit, size, [(x, y) for x, y in centres if y <= MIDDLE])
    lower = _pips(suit, size, [(x, HEIGHT - y) for x, y in centres if y > MIDDLE])
    return f'{upper}<g transform="rotate(180 {CENTRE} {MIDDLE})">{lower}</g>'


@cache
def symbols() -> SafeString:
    return SafeString(
        "".join(
            f'<symbol id="{suit}{count}" viewBox="0 0 {WIDTH} {HEIGHT}">'
            f"{_picture(suit, size, centres)}</symbol>"
            for count, (size, centres) in LAYOUTS.items()
            for suit in SUIT_NAMES
        )
    )
