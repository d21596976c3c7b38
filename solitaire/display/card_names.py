"""What a card is called, in the grammar that its sentence needs.

A sentence names a card as it is written, "4♥". A translation may follow that blank with a form, as
in "{card}[object]". The form never shows: it picks the words that a screen reader says.
"""

import re
from collections.abc import Callable, Iterable

from django.utils.translation import pgettext_lazy

from ..rules.cards import DECK, Card, rank_of, short_name, suit_of

SUITS = (
    pgettext_lazy("suit", "spades"),
    pgettext_lazy("suit", "hearts"),
    pgettext_lazy("suit", "clubs"),
    pgettext_lazy("suit", "diamonds"),
)
SUITS_IN_NAMES = (
    pgettext_lazy("suit in a card’s name", "spades"),
    pgettext_lazy("suit in a card’s name", "hearts"),
    pgettext_lazy("suit in a card’s name", "clubs"),
    pgettext_lazy("suit in a card’s name", "diamonds"),
)
# For each form, Ace to King.
NAMES = {
    "": (
        pgettext_lazy("card: alone", "Ace of {suit}"),
        pgettext_lazy("card: alone", "2 of {suit}"),
        pgettext_lazy("card: alone", "3 of {suit}"),
        pgettext_lazy("card: alone", "4 of {suit}"),
        pgettext_lazy("card: alone", "5 of {suit}"),
        pgettext_lazy("card: alone", "6 of {suit}"),
        pgettext_lazy("card: alone", "7 of {suit}"),
        pgettext_lazy("card: alone", "8 of {suit}"),
        pgettext_lazy("card: alone", "9 of {suit}"),
        pgettext_lazy("card: alone", "10 of {suit}"),
        pgettext_lazy("card: alone", "Jack of {suit}"),
        pgettext_lazy("card: alone", "Queen of {suit}"),
        pgettext_lazy("card: alone", "King of {suit}"),
    ),
    "subject": (
        pgettext_lazy("card: subject", "Ace of {suit}"),
        pgettext_lazy("card: subject", "2 of {suit}"),
        pgettext_lazy("card: subject", "3 of {suit}"),
        pgettext_lazy("card: subject", "4 of {suit}"),
        pgettext_lazy("card: subject", "5 of {suit}"),
        pgettext_lazy("card: subject", "6 of {suit}"),
        pgettext_lazy("card: subject", "7 of {suit}"),
        pgettext_lazy("card: subject", "8 of {suit}"),
        pgettext_lazy("card: subject", "9 of {suit}"),
        pgettext_lazy("card: subject", "10 of {suit}"),
        pgettext_lazy("card: subject", "Jack of {suit}"),
        pgettext_lazy("card: subject", "Queen of {suit}"),
        pgettext_lazy("card: subject", "King of {suit}"),
    ),
    "object": (
        pgettext_lazy("card: object", "Ace of {suit}"),
        pgettext_lazy("card: object", "2 of {suit}"),
        pgettext_lazy("card: object", "3 of {suit}"),
        pgettext_lazy("card: object", "4 of {suit}"),
        pgettext_lazy("card: object", "5 of {suit}"),
        pgettext_lazy("card: object", "6 of {suit}"),
        pgettext_lazy("card: object", "7 of {suit}"),
        pgettext_lazy("card: object", "8 of {suit}"),
        pgettext_lazy("card: object", "9 of {suit}"),
        pgettext_lazy("card: object", "10 of {suit}"),
        pgettext_lazy("card: object", "Jack of {suit}"),
        pgettext_lazy("card: object", "Queen of {suit}"),
        pgettext_lazy("card: object", "King of {suit}"),
    ),
    "place": (
        pgettext_lazy("card: place", "Ace of {suit}"),
        pgettext_lazy("card: place", "2 of {suit}"),
        pgettext_lazy("card: place", "3 of {suit}"),
        pgettext_lazy("card: place", "4 of {suit}"),
        pgettext_lazy("card: place", "5 of {suit}"),
        pgettext_lazy("card: place", "6 of {suit}"),
        pgettext_lazy("card: place", "7 of {suit}"),
        pgettext_lazy("card: place", "8 of {suit}"),
        pgettext_lazy("card: place", "9 of {suit}"),
        pgettext_lazy("card: place", "10 of {suit}"),
        pgettext_lazy("card: place", "Jack of {suit}"),
        pgettext_lazy("card: place", "Queen of {suit}"),
        pgettext_lazy("card: place", "King of {suit}"),
    ),
}

NAMED_CARDS = {short_name(card): card for card in DECK}
_FORM = rf"(?:\[({'|'.join(filter(None, NAMES))})\])?"
_MENTION = re.compile(f"({'|'.join(NAMED_CARDS)}){_FORM}")
_LIST = re.compile(rf"\{{cards\}}({_FORM})")


def name_of(card: Card, form: str = "") -> str:
    return NAMES[form][rank_of(card)].format(suit=SUITS_IN_NAMES[suit_of(card)])


def each_mention(text: str, replace: Callable[[Card, str], str]) -> str:
    """Replaces each card that the text names, by the card and its form."""
    return _MENTION.sub(lambda found: replace(NAMED_CARDS[found[1]], found[2] or ""), text)


def aloud(text: str) -> str:
    return each_mention(text, name_of)


def with_cards(sentence: str, cards: Iterable[Card], join: Callable[[list[str]], str]) -> str:
    """Fills the blank `cards`. Its form holds for each of them."""
    return _LIST.sub(lambda blank: join([short_name(card) + blank[1] for card in cards]), sentence)
