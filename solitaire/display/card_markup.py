"""Cards as HTML, built from cached pieces: through templates, 52 cards cost more than a move does.

Nothing that a player typed reaches this module, which is why it may skip escaping. The page's
script fills in the same patterns.
"""

from functools import cache, lru_cache

from ..rules.cards import RANK_LABELS, RANK_NAMES, SUIT_NAMES, Card, full_name, rank_of, suit_of
from ..rules.notation import CARD_CODES

PIP_RANKS = range(10)

CARD = (
    '<button class="card{marks}" name="card" value="{code}" data-card="{code}"{attributes}'
    ' aria-label="{name}">{face}</button>'
)
PICTURED = (
    '<span class="card{marks}" role="img" data-card="{code}" aria-label="{name}">{face}</span>'
)
# A covered card only names its picture: building 40 unseen ones nearly doubles a swap.
FACE = (
    '<span class="face {suit}"><b>{rank}</b><svg><use href="#{suit}"/></svg>'
    '<svg><use data-href="#{picture}"/></svg></span>'
)
# The stylesheet sizes these suits. A page left open from an earlier release has no rule for them.
BAND = (
    '<span class="band {suit}"><b>{first}–{last}</b>'
    '<svg width="0" height="0"><use href="#{suit}"/></svg></span>'
)
BACK = '<span class="back"></span>'
FACE_DOWN = (
    f'<span class="card{{marks}}" role="img" data-down aria-label="Face-down card">{BACK}</span>'
)
SLOT = (
    '<button class="slot{marks}" formaction="/choose/" name="to" value="{number}"'
    ' aria-label="Empty: choose a card to move here"></button>'
)
COLUMN = (
    '<div class="column" role="group" aria-label="Column {number}" data-column="{number}"'
    ' data-rows="{rows:02}" data-folded="{folded:02}">{cards}</div>'
)
# Some phones would show the sign itself as an emoji.
CARD_NAME = (
    '<span class="named {suit}" translate="no" role="img" aria-label="{name}">'
    '{rank}<span class="sign" aria-hidden="true">{sign}</span>'
    '<svg width="0" height="0" aria-hidden="true"><use href="#{suit}"/></svg></span>'
)


def picture(card: Card) -> str:
    """The id of its symbol."""
    rank, suit = rank_of(card), SUIT_NAMES[suit_of(card)]
    return f"{suit}{rank + 1}" if rank in PIP_RANKS else RANK_NAMES[rank].lower()


@cache
def face(card: Card, covered: bool = False) -> str:
    rank, suit = RANK_LABELS[rank_of(card)], SUIT_NAMES[suit_of(card)]
    markup = FACE.format(rank=rank, suit=suit, picture=picture(card))
    return markup if covered else markup.replace("data-href", "href")


@lru_cache(maxsize=4096)
def face_up(
    card: Card, marks: str, covered: bool, band_to: Card | None, places: tuple[int, ...] | None
) -> str:
    """`places` is None for a card that is only a picture, as in a replay."""
    to = "".join(str(column + 1)[-1] for column in places or ())
    return (PICTURED if places is None else CARD).format(
        code=CARD_CODES[card],
        name=full_name(card),
        marks=marks,
        attributes=to and f' data-to="{to}"',
        face=face(card, covered) + ("" if band_to is None else _band(card, band_to)),
    )


def _band(first: Card, last: Card) -> str:
    return BAND.format(
        suit=SUIT_NAMES[suit_of(first)],
        first=RANK_LABELS[rank_of(first)],
        last=RANK_LABELS[rank_of(last)],
    )
