"""Cards as HTML, built from cached pieces: through templates, 52 cards cost more than a move does.

Nothing that a player typed reaches this module, which is why it may skip escaping.
"""

from functools import cache, lru_cache

from .rules.cards import (
    RANK_LABELS,
    RANK_NAMES,
    SUIT_NAMES,
    Card,
    full_name,
    parent_of,
    rank_of,
    suit_of,
)
from .rules.notation import CARD_CODES

PIP_RANKS = range(10)


@cache
def face(card: Card, covered: bool = False) -> str:
    """A covered card only names its picture: building 40 unseen ones nearly doubles a swap."""
    rank, suit = rank_of(card), SUIT_NAMES[suit_of(card)]
    picture = f"{suit}{rank + 1}" if rank in PIP_RANKS else RANK_NAMES[rank].lower()
    return (
        f'<span class="face {suit}"><b>{RANK_LABELS[rank]}</b><svg><use href="#{suit}"/></svg>'
        f'<svg><use {"data-" * covered}href="#{picture}"/></svg></span>'
    )


@lru_cache(maxsize=4096)
def playable(
    card: Card, marks: str, covered: bool, places: tuple[int, ...], parent_shows: bool
) -> str:
    code, parent = CARD_CODES[card], parent_of(card)
    to = f' data-to="{"".join(str(column + 1) for column in places)}"' if places else ""
    on = f' data-on="{CARD_CODES[parent]}"' if parent is not None and parent_shows else ""
    return (
        f'<button class="card{marks}" name="card" value="{code}" data-card="{code}"{to}{on}'
        f' aria-label="{full_name(card)}">{face(card, covered)}</button>'
    )


def pictured(card: Card, marks: str, covered: bool) -> str:
    return (
        f'<span class="card{marks}" role="img" data-card="{CARD_CODES[card]}"'
        f' aria-label="{full_name(card)}">{face(card, covered)}</span>'
    )


def face_down(marks: str) -> str:
    return (
        f'<span class="card{marks}" role="img" data-down aria-label="Face-down card">'
        '<span class="back"></span></span>'
    )


def column(number: int, rows: int, cards: str) -> str:
    """From `rows`, the stylesheet works out when the column must fold."""
    return (
        f'<div class="column" role="group" aria-label="Column {number}" data-column="{number}"'
        f' data-rows="{rows:02}">{cards}</div>'
    )
